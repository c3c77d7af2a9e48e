#pragma once

#define MYR_MAX_HELD_UNITS 262144     // units that one client holds one by one
#define MYR_MAX_STATE_BYTES 1400      // bytes in one state packet
#define MYR_MAX_PACKETS_IN_FLIGHT 128 // state packets sent to one client and not yet acknowledged
#define MYR_MAX_PACKET_CHANGES 512    // unit changes in one state packet
#define MYR_MAX_PACKET_LAUNCHES 512   // shells in one state packet
#define MYR_MAX_PACKET_RECORDS 2048   // records of all types in one state packet
#define MYR_MAX_FACT_VALUES 64        // numbers in one piece of a player's report
