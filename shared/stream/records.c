// What the coders of all types of record share.
#include "shared/stream/records.h"

void myr_packet_count(myr_packet *packet, myr_traffic_kind kind) {
    if (!packet->traffic) return;
    double bytes = myr_packet_size(packet);
    packet->traffic->bytes[kind] += bytes - packet->counted;
    packet->counted = bytes;
}

double myr_packet_size(const myr_packet *packet) {
    return (double)packet->header_size + myr_coder_bytes(&packet->coder);
}
