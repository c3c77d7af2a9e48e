#pragma once

#define MYR_MAX_HTTP_REQUEST_BYTES 16384 // one HTTP request with its headers, in bytes
#define MYR_MAX_HTTP_CONNECTIONS 64      // HTTP connections at once
#define MYR_MAX_HTTP_PER_ADDRESS 16      // HTTP connections at once from one address
#define MYR_MAX_HTTP_IDLE_SECONDS 10     // silence on an HTTP connection, in seconds
#define MYR_MAX_BANS 10000               // banned addresses
#define MYR_MAX_BAN_FILE_BYTES 4000000   // the ban list's file, in bytes
