#include "shared/base/queue.h"

#include <criterion/criterion.h>
#include <uv.h>

enum { SENDERS = 3, MESSAGES = 2000 };

typedef struct {
    myr_queue *queue;
    uint32_t sender, number;
} message;

static void send_all(void *first) {
    for (message next = *(message *)first; next.number < MESSAGES; next.number++)
        myr_queue_push_within(next.queue, &next, MYR_WAIT_FOREVER);
}

Test(queue, keeps_each_senders_order) {
    myr_queue *queue = myr_queue_create(64, sizeof(message));
    uv_thread_t threads[SENDERS];
    message firsts[SENDERS], got;
    for (uint32_t i = 0; i < SENDERS; i++) {
        firsts[i] = (message){queue, i, 0};
        uv_thread_create(&threads[i], send_all, &firsts[i]);
    }
    uint32_t next[SENDERS] = {0}, in_order = 0;
    for (int i = 0; i < SENDERS * MESSAGES; i++)
        in_order += myr_queue_pop_within(queue, &got, MYR_WAIT_FOREVER) && got.number == next[got.sender]++;
    for (int i = 0; i < SENDERS; i++) uv_thread_join(&threads[i]);
    cr_assert_eq(in_order, SENDERS * MESSAGES);
    myr_queue_destroy(queue);
}

Test(queue, is_bounded_and_can_be_emptied_after_closing) {
    myr_queue *queue = myr_queue_create(1, sizeof(int));
    int value = 0;
    cr_assert(myr_queue_push(queue, &(int){7}));
    cr_assert_not(myr_queue_push_within(queue, &value, 1));
    myr_queue_close(queue);
    cr_assert(myr_queue_pop(queue, &value) && value == 7);
    cr_assert_not(myr_queue_push(queue, &value));
    cr_assert_not(myr_queue_pop_within(queue, &value, MYR_WAIT_FOREVER));
    myr_queue_destroy(queue);
}
