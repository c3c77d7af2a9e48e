#include "shared/stream/packet.h"

#include "shared/stream/records.h"

#include <string.h>

enum {
    COPY_SHIFT = 6,
    MOST_SPAN = 15,
    ENDING_BYTES = 4, // the end record at its least likely, and the coder's last byte
};

static void write_header(const myr_packet_header *header, myr_writer *writer) {
    myr_write_u8(writer, header->epoch % MYR_EPOCHS);
    myr_write_u16(writer, (uint16_t)header->number);
    myr_write_u8(writer, header->unsettled);
    myr_write_u8(writer, (uint8_t)(header->precision << 4 | MYR_MIN(header->span, MOST_SPAN)));
    myr_write_varint(writer, header->tick);
}

bool myr_packet_read_header(myr_packet_header *header, myr_reader *reader, uint32_t expected_number) {
    uint8_t first = myr_read_u8(reader);
    header->epoch = first % MYR_EPOCHS;
    header->copy = first >> COPY_SHIFT;
    header->number = expected_number + (uint32_t)(int16_t)(myr_read_u16(reader) - expected_number);
    header->unsettled = myr_read_u8(reader);
    uint8_t scale = myr_read_u8(reader);
    header->precision = scale >> 4;
    header->span = scale & MOST_SPAN;
    header->tick = myr_read_below(reader, UINT32_MAX);
    return !reader->failed && header->unsettled < MYR_MAX_PACKETS_IN_FLIGHT;
}

void myr_packet_mark_copy(uint8_t *packet, uint8_t copy) {
    packet[0] = (uint8_t)(packet[0] % MYR_EPOCHS | copy << COPY_SHIFT);
}

static void code_item(myr_packet *packet, myr_state_item *item) {
    myr_coder *coder = &packet->coder;
    item->type = myr_code_below(coder, MYR_CODE_ITEM_TYPE, item->type, MYR_ITEM_TYPES);
    item->key = myr_code_number(coder, MYR_CODE_ITEM_KEY, item->key);
    item->count = myr_code_below(coder, MYR_CODE_ITEM_COUNT, item->count, MYR_MAX_ITEM_VALUES + 1);
    for (uint32_t i = 0; i < item->count; i++)
        item->values[i] = myr_code_number(coder, MYR_CODE_ITEM_VALUE + item->type, item->values[i]);
    myr_packet_count(packet, MYR_TRAFFIC_PLAYER_STATE);
}

// Records come in runs of one type, so one decision mostly does.
static myr_packet_record_type code_type(myr_packet *packet, myr_packet_record_type type) {
    myr_packet_record_type last = packet->last.type;
    bool same = myr_code_flag(&packet->coder, MYR_CODE_TYPE + last, type == last);
    type = same ? last : myr_code_bits(&packet->coder, type, 3);
    if (type >= MYR_RECORD_TYPES) packet->coder.failed = true;
    packet->last.type = packet->coder.failed ? MYR_END : type;
    myr_packet_count(packet, MYR_TRAFFIC_HEADERS);
    return packet->last.type;
}

static bool has_room(const myr_packet *packet, myr_packet_record_type type) {
    if (type == MYR_UNIT_RECORD && packet->sent_packet->change_count == MYR_MAX_PACKET_CHANGES) return false;
    if (type == MYR_LAUNCH_RECORD && packet->sent_packet->launch_count == MYR_MAX_PACKET_LAUNCHES)
        return false;
    return packet->last.records < MYR_MAX_PACKET_RECORDS;
}

static void code_body(myr_packet *packet, myr_packet_record *record) {
    switch (record->type) {
    case MYR_UNIT_RECORD: myr_code_change(packet, &record->change); break;
    case MYR_LAUNCH_RECORD: myr_code_launch(packet, &record->launch); break;
    case MYR_TILE_RECORD: myr_code_tile(packet, &record->tile); break;
    default: code_item(packet, &record->item); break;
    }
}

static void keep(myr_packet *packet, const myr_packet_record *record) {
    myr_sent_packet *sent_packet = packet->sent_packet;
    packet->last.records++;
    if (record->type == MYR_LAUNCH_RECORD)
        sent_packet->launches[sent_packet->launch_count++] = record->launch;
    if (record->type != MYR_UNIT_RECORD) return;
    myr_unit_change *change = &sent_packet->changes[sent_packet->change_count++];
    *change = record->change;
    if (!myr_baseline_unit(packet->baseline, change->handle)->id && !(change->fields & MYR_LEFT))
        packet->last.arrival = &change->state;
}

void myr_packet_begin(myr_packet *packet, myr_baseline *baseline, myr_packet_header header, uint8_t *bytes,
                      size_t capacity, myr_undo_step undo[MYR_CODER_UNDO_STEPS]) {
    myr_writer writer = myr_writer_over(bytes, capacity);
    write_header(&header, &writer);
    MYR_ASSERT(writer.size + ENDING_BYTES < capacity);
    myr_sent_packet *sent_packet = myr_baseline_open(baseline, header.number);
    *packet = (myr_packet){
        .header = header,
        .baseline = baseline,
        .sent_packet = sent_packet,
        .coder = myr_encoder(&sent_packet->model, bytes + writer.size, capacity - writer.size, undo),
        .header_size = writer.size};
}

bool myr_packet_put(myr_packet *packet, myr_packet_record *record) {
    if (!has_room(packet, record->type)) return false;
    myr_coder *coder = &packet->coder, mark = myr_coder_mark(coder);
    myr_packet_memory last = packet->last;
    code_type(packet, record->type);
    code_body(packet, record);
    if (coder->failed || coder->at + coder->held_count + ENDING_BYTES > coder->size) {
        myr_coder_rewind(coder, &mark);
        packet->last = last;
        return false;
    }
    keep(packet, record);
    return true;
}

size_t myr_packet_end(myr_packet *packet) {
    myr_coder_mark(&packet->coder);
    code_type(packet, MYR_END);
    size_t size = packet->header_size + myr_coder_finish(&packet->coder);
    MYR_ASSERT(!packet->coder.failed);
    packet->sent_packet->learnt = packet->coder.used;
    return size;
}

void myr_packet_open(myr_packet *packet, myr_baseline *baseline, myr_packet_header header, myr_reader body,
                     myr_traffic *traffic) {
    myr_sent_packet *sent_packet = myr_baseline_open(baseline, header.number);
    *packet =
        (myr_packet){.header = header,
                     .baseline = baseline,
                     .sent_packet = sent_packet,
                     .coder = myr_decoder(&sent_packet->model, body.data + body.at, myr_reader_left(&body)),
                     .header_size = body.at,
                     .traffic = traffic};
}

static void clear_record(myr_packet_record *record, myr_packet_record_type type) {
    static const size_t sizes[MYR_RECORD_TYPES] = {0, sizeof record->change, sizeof record->launch,
                                                   sizeof record->tile, sizeof record->item};
    record->type = type;
    memset(&record->change, 0, sizes[type]);
}

bool myr_packet_get(myr_packet *packet, myr_packet_record *record) {
    clear_record(record, code_type(packet, MYR_END));
    packet->sent_packet->learnt = packet->coder.used;
    if (record->type == MYR_END) return false;
    if (has_room(packet, record->type))
        code_body(packet, record);
    else
        packet->coder.failed = true;
    if (!packet->coder.failed) keep(packet, record);
    return !packet->coder.failed;
}
