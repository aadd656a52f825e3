/* A pass over panels: its order, and its division among threads. */
#include "base/contract.h"
#include "grid/panels/calls.h"
#include "grid/panels/halos.h"
#include "grid/panels/slices.h"

#include <string.h>

static int64_t share_size(const panelled *self) { return self->layout.panels / self->layout.threads; }

/* Takes the next panel of a thread's share. The first share starts with its second panel, so that the outer ones come
 * last. Post: its index, or -1 if none is left. */
static int64_t take_panel(panelled *self, int owner) {
    const int64_t size = share_size(self);
    int64_t *const next = &self->workers[owner].next;
    const int64_t taken =
        __atomic_load_n(next, __ATOMIC_RELAXED) < size ? __atomic_fetch_add(next, 1, __ATOMIC_RELAXED) : size;
    return taken >= size ? -1 : owner == 0 ? (taken + 1) % size : owner * size + taken;
}

/* Only the caller's thread may use the link. It holds the lock until the halos are in. Post: *task has no link. */
static void receive_halos(panelled *self, panel_task *task) {
    if (task->busy_link != NULL) {
        task->busy_link->finish(task->busy_link->context);
        task->busy_link = NULL;
        panels_unpack(self, task->depth);
        omp_unset_lock(&self->lock);
    }
}

/* A thread plays its own share, which keeps it on its own memory. Cores are seldom equally fast, so it then takes what
 * is left of the others'. */
static void play_shares(panelled *self, panel_task task, int thread) {
    for (int i = 0; i < self->layout.threads; i++) {
        const int owner = (thread + i) % self->layout.threads;
        for (int64_t index = take_panel(self, owner); index >= 0; index = take_panel(self, owner)) {
            if (index == 0 || panel_is_outer(self, index)) {
                receive_halos(self, &task);
            }
            if (panel_is_outer(self, index)) {
                omp_set_lock(&self->lock);
                omp_unset_lock(&self->lock);
            }
            slices_play(&self->workers[thread], self, &self->panels[index], task);
        }
        receive_halos(self, &task);
    }
}

/* Does one thread's part of what must be done before any panel is played. Post: false if memory is short. */
static bool prepare_share(panelled *self, int depth, int thread, int threads) {
    bool ok = true;
    for (int step = thread; step < depth; step += threads) {
        ok = hits_sort(&self->hits, step) && ok;
    }
    const int64_t end = self->layout.panels * (thread + 1) / threads;
    for (int64_t index = self->layout.panels * thread / threads; index < end && ok; index++) {
        ok = panel_make_private(self, &self->panels[index], SLOT_LIVE);
        if (ok) {
            panel_borrow(self, index, depth);
        }
    }
    return ok;
}

/* Run by each of so many threads. Post: *failed is set, and nothing is played, if memory is short. */
static void play_as_one_of(panelled *self, panel_task task, int thread, int threads, bool *failed) {
    task.busy_link = thread == 0 ? task.busy_link : NULL;
    if (!prepare_share(self, task.depth, thread, threads)) {
        __atomic_store_n(failed, true, __ATOMIC_RELAXED);
    }
    if (task.busy_link != NULL) {
        omp_set_lock(&self->lock);
    }
    if (threads > 1) {
#pragma omp barrier
    }
    if (!*failed) {
        play_shares(self, task, thread);
    } else if (task.busy_link != NULL) {
        task.busy_link->finish(task.busy_link->context);
        omp_unset_lock(&self->lock);
    }
}

static void clear_sums(const panelled *self, measure_set measures) {
    for (int thread = 0; thread < self->layout.threads; thread++) {
        memset(self->workers[thread].sums, 0, (size_t)measures_end(measures) * MAX_DEPTH * sizeof(uint64_t));
    }
}

static void collect_sums(const panelled *self, measure_set measures, pass_sums *sums) {
    EACH_MEASURE (measure, measures) {
        memset(sums->of[measure], 0, sizeof sums->of[0]);
        for (int thread = 0; thread < self->layout.threads; thread++) {
            for (int step = 0; step < MAX_DEPTH; step++) {
                sums->of[measure][step] += self->workers[thread].sums[measure * MAX_DEPTH + step];
            }
        }
    }
}

/* Even short of memory the halos are sent, since the neighbours wait for them. */
bool panels_advance(stripe *base, int depth, measure_set measures, const halo_link *link, pass_sums *sums) {
    panelled *const self = (panelled *)base;
    if (link != NULL) {
        const halo_buffers buffers = panels_pack(self, depth);
        link->start(link->context, &buffers);
    }
    for (int64_t index = 0; index < self->layout.panels; index++) {
        self->panels[index].before = self->panels[index].of_slot[SLOT_LIVE];
    }
    for (int thread = 0; thread < self->layout.threads; thread++) {
        self->workers[thread].next = 0;
    }
    clear_sums(self, measures);
    bool failed = false;
    const panel_task task = {depth, measures, link};
    if (self->layout.threads == 1) {
        play_as_one_of(self, task, 0, 1, &failed);
    } else {
#pragma omp parallel num_threads(self->layout.threads)
        play_as_one_of(self, task, omp_get_thread_num(), omp_get_num_threads(), &failed);
    }
    self->depths[self->passes++ % REMEMBERED_PASSES] = (uint8_t)depth;
    collect_sums(self, measures, sums);
    base->updates += (double)base->spec.rows * (double)base->spec.cols * depth;
    return !failed;
}

void panels_measure(stripe *base, measure_set measures, pass_sums *sums) {
    const panelled *const self = (const panelled *)base;
    clear_sums(self, measures);
#pragma omp parallel for schedule(static) num_threads(self->layout.threads)
    for (int64_t index = 0; index < self->layout.panels; index++) {
        slices_measure(&self->workers[omp_get_thread_num()], self, &self->panels[index], measures);
    }
    collect_sums(self, measures, sums);
}
