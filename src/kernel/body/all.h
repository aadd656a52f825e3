/* Makes one kernel. The file that includes this one first defines:
 *
 *     KERNEL, KERNEL_NAME    the table's identifier, and the name that users give
 *     LANES, vec             a vector of LANES uint64_t that takes C's operators
 *     multiply_low(a, b)     in each lane, the 64-bit product of the two low halves
 *     transpose(square)      swaps lane i of vector j with lane j of vector i
 *     lanes_before(p, v)     in each lane, the lane before it in v; in the first, the last of p
 *     lanes_after(v, n)      in each lane, the lane after it in v; in the last, the first of n
 *
 * With HAS_BYTE_COUNTS it also defines count_in_bytes(v), with HAS_POPCOUNT has_popcount() and popcount(v), and with
 * HAS_REDUCTIONS is_zero(v) and add_lanes(v), in place of those in kernel/vector.h. Gates of three inputs are listed in
 * kernel/gates.h.
 */
#include "kernel/body/address.h"
#include "kernel/body/fine.h"
#include "kernel/body/hash.h"
#include "kernel/body/load_store.h"
#include "kernel/body/measure.h"
#include "kernel/body/medium.h"
#include "kernel/body/moves.h"
#include "kernel/body/plain.h"
#include "kernel/body/small.h"
#include "kernel/body/soup.h"
#include "kernel/body/step.h"
#include "kernel/isa.h"
#include "kernel/panel/slice.h"

const kernel_table KERNEL = {
    .name = KERNEL_NAME,
    .lanes = LANES,
    .load = load_batch,
    .copy_column = copy_column,
    .step = step_batch,
    .fence = fence_batch,
    .dead_rows = count_dead_rows,
    .key_rows = key_rows,
    .sample = sample_batch,
    .fingerprint = fingerprint_batch,
    .count = count_batch,
    .store = store_batch,
    .step_panel = step_panel,
    .count_panel = count_panel,
    .sample_panel = sample_panel,
    .interleave = interleave,
    .deinterleave = deinterleave,
    .sow = sow,
    .jump = draw_jumps,
    .walk = draw_directions,
    .address = address_landings,
    .encode = encode_states,
    .decode = decode_states,
    .play_small = play_small,
    .count_small = count_small,
    .step_medium = step_medium,
    .hash_medium = hash_medium,
    .count_medium = count_medium,
    .play_fine = play_fine,
};
