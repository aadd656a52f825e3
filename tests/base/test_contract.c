#include "base/contract.h"
#include "base/memory.h"
#include "comm/comm.h"
#include "unit.h"

#ifdef NDEBUG

static int counted(int *calls) { return ++*calls < 0; }

static void contracts_are_not_evaluated(void **state) {
    (void)state;
    int calls = 0;
    REQUIRE(counted(&calls));
    ENSURE(counted(&calls));
    INVARIANT(counted(&calls));
    assert_int_equal(calls, 0);
    assert_false(counted(&calls));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(contracts_are_not_evaluated)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_aborts_saying(void (*action)(void), const char *words) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t child = fork();
    if (child == 0) {
        (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        (void)dup2(ends[1], STDERR_FILENO);
        action();
        _exit(0);
    }
    (void)close(ends[1]);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    char said[1024] = "";
    assert_true(read(ends[0], said, sizeof said - 1) > 0);
    (void)close(ends[0]);
    if (strstr(said, words) == NULL) {
        fail_msg("'%s' lacks '%s'", said, words);
    }
}

static void break_precondition(void) { REQUIRE(1 + 1 == 3); }
static void break_postcondition(void) { ENSURE(2 < 1); }
static void break_invariant(void) { INVARIANT(false); }

static void a_broken_contract_names_itself(void **state) {
    (void)state;
    assert_aborts_saying(break_precondition, "break_precondition: broken precondition: 1 + 1 == 3\n");
    assert_aborts_saying(break_postcondition, "broken postcondition: 2 < 1\n");
    assert_aborts_saying(break_invariant, "broken invariant");
    assert_aborts_saying(break_invariant, "test_contract.c:");
}

static void map_part_of_a_page(void) { (void)memory_map(1); }
static void send_to_nobody(void) { gol_team_send(NULL, 1, "", 1); }
static void finish_an_idle_exchange(void) { comm_exchange_finish(comm_exchange_create(NULL, 2, 1)); }

static void misuse_of_the_engine_is_caught(void **state) {
    (void)state;
    assert_aborts_saying(map_part_of_a_page, "memory_map: broken precondition");
    assert_aborts_saying(send_to_nobody, "gol_team_send: broken precondition");
    assert_aborts_saying(finish_an_idle_exchange, "comm_exchange_finish: broken precondition");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_contract_names_itself),
        cmocka_unit_test(misuse_of_the_engine_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
