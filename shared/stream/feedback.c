#include "shared/stream/feedback.h"

static void write_point(myr_writer *writer, myr_point point) {
    myr_write_u32(writer, (uint32_t)point.x);
    myr_write_u32(writer, (uint32_t)point.y);
}

void myr_feedback_write(const myr_feedback *feedback, myr_writer *writer) {
    myr_write_u8(writer, feedback->epoch);
    myr_write_u16(writer, feedback->number);
    myr_write_u16(writer, feedback->next_undecided);
    myr_write_bytes(writer, feedback->lost, sizeof feedback->lost);
    myr_write_u8(writer, feedback->loss);
    myr_write_u32(writer, feedback->bytes_received);
    myr_write_u8(writer, feedback->view.whole);
    write_point(writer, feedback->view.box.low);
    write_point(writer, feedback->view.box.high);
    myr_write_f32(writer, feedback->view.px_per_pixel);
}

static myr_point read_point(myr_reader *reader) {
    myr_fixed x = (myr_fixed)myr_read_u32(reader);
    return (myr_point){x, (myr_fixed)myr_read_u32(reader)};
}

bool myr_feedback_read(myr_feedback *feedback, const uint8_t *bytes, size_t size) {
    myr_reader reader = myr_reader_over(bytes, size);
    myr_view *view = &feedback->view;
    feedback->epoch = myr_read_u8(&reader);
    feedback->number = myr_read_u16(&reader);
    feedback->next_undecided = myr_read_u16(&reader);
    myr_read_bytes(&reader, feedback->lost, sizeof feedback->lost);
    feedback->loss = myr_read_u8(&reader);
    feedback->bytes_received = myr_read_u32(&reader);
    view->whole = myr_read_u8(&reader);
    view->box.low = read_point(&reader);
    view->box.high = read_point(&reader);
    view->px_per_pixel = myr_read_f32(&reader);
    return !reader.failed && !myr_reader_left(&reader) && view->px_per_pixel >= 0 &&
           view->box.low.x <= view->box.high.x && view->box.low.y <= view->box.high.y;
}

void myr_feedback_set_lost(myr_feedback *feedback, uint32_t number, bool lost) {
    uint8_t *byte = &feedback->lost[number % MYR_MAX_PACKETS_IN_FLIGHT / 8], bit = (uint8_t)(1 << number % 8);
    *byte = (uint8_t)(lost ? *byte | bit : *byte & ~bit);
}

bool myr_feedback_is_lost(const myr_feedback *feedback, uint32_t number) {
    return feedback->lost[number % MYR_MAX_PACKETS_IN_FLIGHT / 8] >> number % 8 & 1;
}
