from libc.stdint cimport uint64_t

ctypedef uint64_t BitSet

cdef extern from *:
    """
    #include <stdint.h>
    #define ALV_ONES 0x0101010101010101ULL

    /* No CPU feature is assumed. Where x86 has AVX2, or fast POPCNT and PDEP (AMD's families
       15h to 18h have a slow PDEP), that is found out on loading, and they give the same answers
       sooner. The sanitizer's build does without, so that the tests go both ways. */
    #if defined(__x86_64__) && !defined(ALVEUS_SANITIZE)
    #define ALV_X86
    #include <cpuid.h>
    static int alv_bmi2, alv_avx2;
    __attribute__((constructor)) static void alv_inspect_cpu(void) {
        unsigned version, basic, extended, family, saved = 0, unused;
        if (!__get_cpuid_count(7, 0, &unused, &extended, &unused, &unused)) return;
        __cpuid(1, version, family, basic, unused);
        family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
        alv_bmi2 = (basic & bit_POPCNT) && (extended & bit_BMI2) && (family < 0x15 || family > 0x18);
        if (basic & bit_OSXSAVE) __asm__ volatile("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
        alv_avx2 = (extended & bit_AVX2) && (saved & 6) == 6;  /* the system saves the registers */
    }
    #endif

    /* Byte i of the result holds the number of set bits in byte i. */
    static inline uint64_t alv_byte_counts(uint64_t x) {
        x -= (x >> 1) & (0x55 * ALV_ONES);
        x = (x & (0x33 * ALV_ONES)) + ((x >> 2) & (0x33 * ALV_ONES));
        return (x + (x >> 4)) & (0x0f * ALV_ONES);
    }
    static inline int alv_count(uint64_t x) {
    #ifdef ALV_X86
        if (__builtin_expect(alv_bmi2, 1)) {
            __asm__ volatile("popcnt %0, %0" : "+r"(x) : : "cc");
            return (int)x;
        }
    #endif
        return (int)((alv_byte_counts(x) * ALV_ONES) >> 56);
    }
    static inline uint64_t alv_bit(int i) { return (uint64_t)1 << i; }
    static inline int alv_highest(uint64_t x) { return 63 - __builtin_clzll(x); }

    /* How many bytes of `totals` are at most n. All are below 128. */
    static inline int alv_bytes_within(uint64_t totals, int n) {
        uint64_t within = (((uint64_t)n * ALV_ONES | 0x80 * ALV_ONES) - totals) >> 7;
        return (int)(((within & ALV_ONES) * ALV_ONES) >> 56);
    }
    static inline int alv_nth(uint64_t x, int n) {
        uint64_t totals, spread;
        int shift;
    #ifdef ALV_X86
        if (__builtin_expect(alv_bmi2, 1)) {
            __asm__ volatile("pdep %2, %1, %0" : "=r"(spread) : "r"(alv_bit(n)), "r"(x));
            return __builtin_ctzll(spread);
        }
    #endif
        /* Without a branch: running totals find the byte, then the same trick finds the bit. */
        totals = alv_byte_counts(x) * ALV_ONES;
        shift = 8 * alv_bytes_within(totals, n);
        n -= (int)((totals << 8) >> shift) & 0xff;
        spread = (((x >> shift) & 0xff) * ALV_ONES) & 0x8040201008040201ULL;
        spread = ((spread + 0x7f * ALV_ONES) >> 7) & ALV_ONES;
        return shift + alv_bytes_within(spread * ALV_ONES, n);
    }
    static inline uint64_t alv_squeeze(uint64_t x, uint64_t gaps) {
        uint64_t out = 0;
    #ifdef ALV_X86
        if (__builtin_expect(alv_bmi2, 1)) {
            __asm__ volatile("pext %2, %1, %0" : "=r"(out) : "r"(x), "r"(~gaps));
            return out;
        }
    #endif
        for (; x; x &= x - 1) out |= (x & (0 - x)) >> alv_count(gaps & ~x & (x - 1));
        return out;
    }
    static inline uint64_t alv_unsqueeze(uint64_t x, uint64_t gaps) {
        uint64_t out = 0;
    #ifdef ALV_X86
        if (__builtin_expect(alv_bmi2, 1)) {
            __asm__ volatile("pdep %2, %1, %0" : "=r"(out) : "r"(x), "r"(~gaps));
            return out;
        }
    #endif
        for (; x; x &= x - 1) out |= alv_bit(alv_nth(~gaps, __builtin_ctzll(x)));
        return out;
    }
    """
    BitSet bit "alv_bit" (int index) noexcept nogil
    int count_bits "alv_count" (BitSet bits) noexcept nogil
    int lowest_bit "__builtin_ctzll" (BitSet bits) noexcept nogil
    int highest_bit "alv_highest" (BitSet bits) noexcept nogil
    int nth_bit "alv_nth" (BitSet bits, int n) noexcept nogil
    BitSet squeezed "alv_squeeze" (BitSet bits, BitSet gaps) noexcept nogil
    BitSet unsqueezed "alv_unsqueeze" (BitSet bits, BitSet gaps) noexcept nogil


cdef inline bint has_bit(BitSet bits, int index) noexcept nogil:
    return (bits >> index) & 1

cdef inline BitSet without_lowest(BitSet bits) noexcept nogil:
    return bits & (bits - 1)
