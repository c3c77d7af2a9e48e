// Every limit on the size, nesting and rate of outside input. tools/limits makes docs/limits.md from the
// comments.
#pragma once

// The world
#define MYR_MAX_PLAYERS 16        // seats in a match
#define MYR_MAX_UNITS 4000000     // units alive at once
#define MYR_MAX_BUILDINGS 16384   // buildings standing at once
#define MYR_MAX_UNITS_ON_TILE 32  // units that start on one tile; the rest are spread
#define MYR_MAX_HEAPED_UNITS 2000 // units past that, for which there is no room
#define MYR_MAX_THREADS 64        // simulation threads

// Text and settings
#define MYR_MAX_NAME_BYTES 64           // a name, in bytes with the closing zero
#define MYR_MAX_DESCRIPTION_BYTES 160   // what a lobby shows of a description, in bytes with the closing zero
#define MYR_MAX_JSON_DEPTH 64           // nesting in any JSON
#define MYR_MAX_JSON_CONTAINERS 2000000 // objects and lists in any JSON
#define MYR_MAX_SETTINGS_BYTES 1000000  // the server's settings file, in bytes
#define MYR_MAX_BINDS_PER_ACTION 4      // keys and buttons bound to one action
#define MYR_MAX_RECENT_SERVERS 6        // addresses that the settings remember
#define MYR_MAX_ADDRESS_BYTES 264       // a server's HOST:PORT or link, with the closing zero
#define MYR_MAX_WINDOW_SETTINGS_BYTES 262144 // the window's settings file, in bytes

// Unit definitions
#define MYR_MAX_DEFS_BYTES 4194304   // a definitions file, in bytes
#define MYR_MAX_SHELL_SPEED 100000   // a shell's speed, in px/s
#define MYR_MAX_FOOTPRINT 11         // a building's side, in tiles
#define MYR_MAX_CLEARANCE 8          // the gap that a kind may need, in tiles
#define MYR_MAX_SQUAD 100            // units that a factory turns out at a time
#define MYR_MAX_COST 1000000         // resources that one unit costs, or earns in a second
#define MYR_MAX_BUILD_SECONDS 3600   // the time to make a building or a squad, in seconds
#define MYR_MAX_KINDS 160            // kinds of unit
#define MYR_MAX_TURRETS 16           // turrets on one kind
#define MYR_MAX_HIT_BOXES 16         // hit boxes on one kind
#define MYR_MAX_SPEED 1800           // a unit's speed, in px/s
#define MYR_MAX_RADIUS 2048          // the radius of a body or a hit box, in px
#define MYR_MAX_RANGE 30000          // the range of a weapon or of sight, in px
#define MYR_MAX_HEALTH 1000000       // a unit's health
#define MYR_MAX_RELOAD_TICKS 32000   // a weapon's reload, in ticks
#define MYR_MAX_FLIGHT_TICKS 4000    // a shell's flight, in ticks
#define MYR_MAX_SHELLS_PER_TURRET 64 // one turret's shells in flight at once

// Maps
#define MYR_MAX_MAP_TILES 4096              // a map's side, in tiles
#define MYR_MAX_MAP_FILE_BYTES 134217728    // a map file with its tilesets and templates, in bytes
#define MYR_MAX_MAP_RESOURCES 8192          // resource points on a map
#define MYR_MAX_MAP_UNITS 250000            // units placed by a map
#define MYR_MAX_MAP_REGIONS 256             // named regions on a map
#define MYR_MAX_REGION_CORNERS 64           // corners of one region
#define MYR_MAX_TILED_JSON_BYTES 67108864   // a Tiled file in JSON, in bytes
#define MYR_MAX_TILED_CELLS 268435456       // cells of a Tiled map, summed over its layers
#define MYR_MAX_TILED_DEPTH 32              // nesting of XML elements in a Tiled file
#define MYR_MAX_TILED_ELEMENTS 1500000      // XML elements in a Tiled file, cells of tile layers aside
#define MYR_MAX_TILED_FILES 1024            // tilesets and templates that one Tiled map uses
#define MYR_MAX_TILED_CORNERS 1024          // corners of a polygon that gives terrain or marks a place
#define MYR_MAX_TILED_PROJECT_BYTES 1000000 // a Tiled project file, in bytes
#define MYR_MAX_TILED_PROJECT_LEVELS 3      // folders above a map in which its project file is looked for

// Scenarios and match options
#define MYR_MAX_SCENARIO_BYTES 67108864   // a scenario file, in bytes
#define MYR_MAX_SCENARIO_ENTRIES 200000   // unit entries, and likewise orders, in a scenario file
#define MYR_MAX_WORKLOAD_UNITS 2000000    // units that a workload or a scenario file places
#define MYR_MAX_UNIT_CAP 100000           // units that one player may produce up to
#define MYR_MAX_INCOME_PERCENT 100000     // the host's scale for income, in percent
#define MYR_MAX_START_RESOURCES 100000000 // resources that a player starts with

// Scripts
#define MYR_MAX_SCRIPT_BYTES 262144       // a script, in bytes
#define MYR_MAX_SCRIPT_STEPS 2000000      // steps of a script in one tick; ten times as many in on_start
#define MYR_MAX_SCRIPT_SECONDS 3          // processor time of a script in one tick, in seconds; likewise
#define MYR_MAX_SCRIPT_MEMORY 67108864    // what a script allocates in one tick, with its constants, in bytes
#define MYR_MAX_SCRIPT_TEXT 65536         // one text in a script, in bytes
#define MYR_MAX_SCRIPT_STATE_BYTES 262144 // a script's state as it is saved, in bytes
#define MYR_MAX_SCRIPT_STATE_DEPTH 32     // nesting of tables in a script's state
#define MYR_MAX_SCRIPT_TAGS 1024          // tags that a script adds to its scenario's
#define MYR_MAX_NOTICES_PER_TICK 32       // notices from a script in one tick
#define MYR_MAX_OPTIONS 6                 // options of one scenario
#define MYR_MAX_OPTION_CHOICES 8          // choices of one option, and sizes of one scenario
#define MYR_MAX_OBJECTIVES 96             // objectives at once
#define MYR_MAX_TIMERS 4                  // timers at once, the time limit included
#define MYR_MAX_LABEL_BYTES 32 // the name of a region, objective, timer or option, with the closing zero
#define MYR_MAX_OBJECTIVE_TEXT_BYTES 224 // an objective's text, in bytes with the closing zero

// Orders
#define MYR_MAX_ORDER_IDS 8192         // unit ids in one order
#define MYR_MAX_LINE_BENDS 6           // bends in the line of a formation
#define MYR_MAX_QUEUED_ORDERS 64       // orders queued for one unit
#define MYR_MAX_PRODUCTION_QUEUE 32    // entries in one factory's queue
#define MYR_MAX_RALLY_POINTS 8         // rally points of one factory
#define MYR_MAX_RADAR_CONTACTS 512     // radar contacts of one team, beyond which their squares grow
#define MYR_MAX_AI_ORDERS 96           // orders that a bot gives in one turn
#define MYR_MAX_BOT_LINE_BYTES 1000000 // one line from a program to --stdio, in bytes
#define MYR_MAX_BOT_LINE_IDS 65536     // unit ids in one such line

// Programs and soaks
#define MYR_MAX_BOT_EVENTS 65536  // events kept for a seat until it asks; older ones are counted as dropped
#define MYR_MAX_BOT_GRID_SIDE 512 // columns, and rows, of a grid of counts
#define MYR_MAX_BOT_GRID_COUNTS 8388608  // counts in all the layers of one grid
#define MYR_MAX_STEP_ORDER_BYTES 4194304 // bytes of one seat's orders between two steps
#define MYR_MAX_SWEEP_SEEDS 100000       // seeds in one sweep

// Connections and messages
#define MYR_MAX_SPECTATORS 64   // spectators on one server
#define MYR_MAX_CONNECTIONS 512 // connections to one server, those still joining or being refused included
#define MYR_MAX_CONNECTIONS_PER_ADDRESS 40 // connections from one address, or IPv6 /64, other than 127.0.0.1
#define MYR_MAX_CONNECTS_PER_SECOND 20     // new connections a second from one address; 200 at once
#define MYR_MAX_LOCAL_ADDRESSES 16         // addresses of a server that clients are using at once
#define MYR_MAX_MESSAGE_BYTES 49152        // one message, in bytes
#define MYR_MAX_WAITING_BYTES 262144       // bytes received from one peer and not yet in order
#define MYR_MAX_BACKLOG_BYTES 262144       // bytes of reliable messages that wait for one slow client
#define MYR_MAX_CONTENT_BYTES 33554432     // a match's map and definitions as sent, in bytes
#define MYR_MAX_HANDSHAKE_SECONDS 10       // seconds from connecting to joining
#define MYR_MAX_LOADING_SECONDS 30  // seconds to load a match, beyond three times what the transfer needs
#define MYR_MAX_PASSWORD_BYTES 128  // a password, in bytes with the closing zero
#define MYR_MAX_PASSWORD_GUESSES 10 // wrong passwords from one address at once; one more is allowed every 6 s
#define MYR_MAX_CHAT_BYTES 256      // a chat line or an admin command, in bytes with the closing zero
#define MYR_MAX_MESSAGES_PER_SECOND 2000 // messages a second from one client; four times as many at once
#define MYR_MAX_REQUESTS_PER_SECOND 5    // chat lines and lobby requests a second from one client; 40 at once
#define MYR_MAX_MARKS_PER_SECOND 1       // pings and drawn lines a second from one client; 6 at once
#define MYR_MAX_MARK_POINTS 32           // points of one drawn line
#define MYR_MAX_PREVIEWED_ORDERS 256     // one player's orders whose effect is shown during a pause
#define MYR_MAX_REPORTED_LEGS 48         // queued orders that a player is shown for their selection
#define MYR_MAX_REPORTED_SITES 60        // planned buildings that a player is shown
#define MYR_MAX_ORDERS_PER_TICK 32       // one player's orders in a tick; more wait for the next tick
#define MYR_MAX_WAITING_ORDER_BYTES 262144 // bytes of one player's waiting orders; more are refused
#define MYR_MAX_ORDERED_UNITS_PER_SECOND                                                                     \
    150000 // units a second moved by one player's orders; twice as many at once; more wait
#define MYR_MAX_LOBBY_UNITS 1000000 // units in a workload chosen from the lobby
#define MYR_MAX_LOBBY_CHOICES 1024  // maps, and scenarios, that a lobby offers or rotates
#define MYR_MAX_LOBBY_PICTURES 32   // scenarios that a lobby shows with a picture
#define MYR_MAX_RESULT_SAMPLES 64   // points in time in a result's figures

// The web port
#define MYR_MAX_WEB_CONNECTIONS 1024 // TCP connections at once, for the page and for WebSocket
#define MYR_MAX_WEB_PER_ADDRESS 64   // of those from one address, other than 127.0.0.1 or a named proxy
#define MYR_MAX_WEB_PROXIES 8        // addresses in --web-proxy
#define MYR_MAX_REQUEST_SECONDS 10   // seconds from connecting to the end of the request
#define MYR_MAX_DOWNLOAD_SECONDS 300 // seconds to receive one file of the page
#define MYR_MAX_FRAME_BYTES 16384    // one WebSocket frame, in bytes

// The stream of state
#define MYR_MAX_HELD_UNITS 262144     // units that one client holds one by one
#define MYR_MAX_STATE_BYTES 1400      // bytes in one state packet
#define MYR_MAX_PACKETS_IN_FLIGHT 128 // state packets sent to one client and not yet acknowledged
#define MYR_MAX_PACKET_CHANGES 512    // unit changes in one state packet
#define MYR_MAX_PACKET_LAUNCHES 512   // shells in one state packet
#define MYR_MAX_PACKET_RECORDS 2048   // records of all types in one state packet
#define MYR_MAX_ITEM_VALUES 64        // numbers in one item of a player's state

// Match files
#define MYR_MAX_RECORD_BYTES 1000000000  // one record of a match file, packed or unpacked, in bytes
#define MYR_MAX_RECORD_PACKING 40000     // how many times over a part of a record may grow when unpacked
#define MYR_MAX_DAMAGED_TAIL 64          // damaged records in a row at the end of a match file
#define MYR_MAX_RECORDED_SHELLS 16000000 // shells in flight in a match file

// Monitoring and bans
#define MYR_MAX_HTTP_REQUEST_BYTES 16384 // one HTTP request with its headers, in bytes
#define MYR_MAX_HTTP_CONNECTIONS 64      // HTTP connections at once
#define MYR_MAX_HTTP_PER_ADDRESS 16      // HTTP connections at once from one address
#define MYR_MAX_HTTP_IDLE_SECONDS 10     // silence on an HTTP connection, in seconds
#define MYR_MAX_UNREAD_OUTPUT_BYTES                                                                          \
    2097152 // log text that waits for a slow reader, in bytes; more is dropped
#define MYR_MAX_SIDECAR_REPLY_BYTES 2000000 // an answer from the Agones sidecar, in bytes
#define MYR_MAX_BANS 10000                  // banned addresses
#define MYR_MAX_BAN_DAYS 3650               // a timed ban or mute, in days
#define MYR_MAX_FORMER_MEMBERS 64           // clients who have left and can still be banned by name
#define MYR_MAX_RESULTS_BYTES                                                                                \
    268435456 // a results file in which the earlier line of a resumed match is looked for, in bytes
#define MYR_MAX_BAN_FILE_BYTES 16000000 // the ban list's file, in bytes

// Art
#define MYR_MAX_IMAGE_BYTES 67108864 // a PNG or KTX file, in bytes
#define MYR_MAX_ATLAS_SIDE 8192      // the atlas with a mod's sprites, in texels
#define MYR_MAX_SPRITE_SIDE 1024     // one sprite, in texels
#define MYR_MAX_MOD_SPRITES 1024     // PNG files in a mod's folder
#define MYR_MAX_LOOK_BYTES 4194304   // an art source, a shader, the effects or the atlas's index, in bytes
#define MYR_MAX_ANIMATION_FRAMES 32  // frames of one animation
#define MYR_MAX_EFFECT_STYLES 256    // kinds of particle in the effects file
#define MYR_MAX_ART_SHAPES 256       // shapes in one sprite
#define MYR_MAX_ART_CORNERS 32       // corners of one polygon
#define MYR_MAX_ART_COPIES 64        // repeats of one shape, in a row or in a ring
