#include "strategies/solver/crew.h"

#include <pthread.h>

typedef struct {
    void (*work)(void *context, int index);
    void *context;
    int index;
    pthread_t thread;
} Hand;

static void *run_hand(void *argument) {
    const Hand *hand = argument;
    hand->work(hand->context, hand->index);
    return NULL;
}

void crew_run(int threads, void (*work)(void *context, int index), void *context) {
    Hand hands[CREW_MOST];
    int started = 1;
    for (; started < threads && started < CREW_MOST; started++) {
        hands[started] = (Hand){work, context, started};
        if (pthread_create(&hands[started].thread, NULL, run_hand, &hands[started]) != 0)
            break;
    }
    work(context, 0);
    while (--started > 0)
        pthread_join(hands[started].thread, NULL);
}
