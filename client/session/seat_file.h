// A token in a private file, kept under the server's key so that no other server is ever shown it.
// A file is locked while a session uses it, so two windows on one computer are two players.
#pragma once

#include "shared/net/cipher.h"
#include "shared/net/messages.h"

typedef struct {
    bool is_open;
    int descriptor;
} myr_seat_file;

enum { MYR_SEAT_LINE_BYTES = 400 };

// What a file holds: "myriad-seat 1 TOKEN playing|idle ADDRESS".
typedef struct {
    myr_token token;
    bool match_is_unfinished;
    char address[MYR_SEAT_LINE_BYTES];
} myr_seat_record;

bool myr_seat_record_parse(const char *text, size_t size, myr_seat_record *record);

// Gives the token that was last used at this address, or else on this server, or else a new one.
bool myr_seat_file_open(myr_seat_file *file, const uint8_t server_key[MYR_KEY_BYTES], const char *address,
                        myr_token *token);
// Both do nothing unless it is open.
void myr_seat_file_save(myr_seat_file *file, const myr_token *token, const char *address,
                        bool match_is_unfinished);
void myr_seat_file_close(myr_seat_file *file);
