// Limits on what crosses the network.
#pragma once

#define MYR_MAX_SPECTATORS 64              // on one server
#define MYR_MAX_CONNECTIONS 512            // on one server, those still joining or being refused included
#define MYR_MAX_CONNECTIONS_PER_ADDRESS 40 // from one IPv4 address other than 127.0.0.1
#define MYR_MAX_CONNECTS_PER_SECOND 20     // from one address; 200 at once
#define MYR_MAX_MESSAGE_BYTES 49152        // of one message
#define MYR_MAX_WAITING_BYTES 262144       // received from one peer and not yet in order
#define MYR_MAX_BACKLOG_BYTES 262144       // of reliable messages that wait for one slow client
#define MYR_MAX_CONTENT_BYTES 33554432     // of a match's map and definitions, as sent
#define MYR_MAX_HANDSHAKE_SECONDS 10       // from connecting to joining
#define MYR_MAX_LOADING_SECONDS 30         // to load a match, beyond three times what the transfer needs
#define MYR_MAX_PASSWORD_BYTES 128         // with the closing zero
#define MYR_MAX_PASSWORD_GUESSES 10      // wrong ones from one address at once; one more is allowed every 6 s
#define MYR_MAX_CHAT_BYTES 256           // of a chat line or an admin command, with the closing zero
#define MYR_MAX_MESSAGES_PER_SECOND 2000 // from one client; four times as many at once
#define MYR_MAX_REQUESTS_PER_SECOND 5    // chat lines and lobby requests from one client; 40 at once
#define MYR_MAX_ORDERS_PER_TICK 32       // of one player; more wait for the next tick
#define MYR_MAX_WAITING_ORDER_BYTES 262144      // of one player; more orders are refused
#define MYR_MAX_ORDERED_UNITS_PER_SECOND 300000 // touched by one player's orders; more wait
#define MYR_MAX_LOBBY_UNITS 1000000             // in a workload chosen from the lobby
#define MYR_MAX_LOBBY_CHOICES 32                // maps, and scenarios, that a lobby offers
#define MYR_MAX_RESULT_SAMPLES 64               // points in time in a result's figures
