/* The oldest x86-64 takes a third longer over a fair hint, so desktops hold the searches twice.
 * This asks the processor at each step, since the library keeps no state.
 */
#include <cpuid.h>

int oldest_step(void *engine, int nodes), newer_step(void *engine, int nodes);

static int is_newer(void) {
    const unsigned basic = bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_AVX | bit_OSXSAVE;
    const unsigned extended = bit_AVX2 | bit_BMI | bit_BMI2, wide_registers = 6;
    unsigned a, b, c, d;
    __cpuid(1, a, b, c, d);
    if ((c & basic) != basic) return 0;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0)); /* which registers the system saves */
    if ((a & wide_registers) != wide_registers) return 0;
    __cpuid_count(7, 0, a, b, c, d);
    return (b & extended) == extended;
}

int spiderbank_step(void *engine, int nodes) {
    return is_newer() ? newer_step(engine, nodes) : oldest_step(engine, nodes);
}
