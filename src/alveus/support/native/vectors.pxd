from libc.stdint cimport int16_t, int64_t

from alveus.support.native.bits cimport BitSet
from alveus.support.native.memory cimport allocate

cdef extern from *:
    """
    #define ALV_TILE 32

    /* GCC would take two rows at a time, and then work on one number at a time. */
    #define ALV_EACH_ROW for (i = 0; i < count; i++, ({ __asm__ volatile(""); }))

    /* Each loop is compiled once more for AVX2, which gives the same answers sooner. Its indices
       are as wide as a pointer: under Python's -fwrapv, GCC fetches one by one what an int finds. */
    #ifdef ALV_X86
    #define ALV_LOOP(name, parameters, ...) \\
        __attribute__((always_inline)) static inline int64_t name##_plain parameters; \\
        __attribute__((target("avx2"), unused)) static int64_t name##_avx2 parameters { \\
            return name##_plain(__VA_ARGS__); \\
        } \\
        static inline int64_t name parameters { \\
            return alv_avx2 ? name##_avx2(__VA_ARGS__) : name##_plain(__VA_ARGS__); \\
        } \\
        __attribute__((always_inline)) static inline int64_t name##_plain parameters
    #else
    #define ALV_LOOP(name, parameters, ...) static inline int64_t name parameters
    #endif

    /* The sums are unsigned here, so that what overflows comes back when it is taken away. */
    ALV_LOOP(alv_layer, (int* sums, const int16_t* rows, const int* outputs, int width,
            const int* index, const int* factor, int count),
            sums, rows, outputs, width, index, factor, count) {
        int64_t total = 0;
        ptrdiff_t first, i, at;
        for (first = 0; first < width; first += ALV_TILE) {
            uint32_t tile[ALV_TILE];
            for (at = 0; at < ALV_TILE; at++) tile[at] = (uint32_t)sums[first + at];
            ALV_EACH_ROW {
                const int16_t* row = rows + index[i] * width + first;
                int16_t times = (int16_t)factor[i];
                for (at = 0; at < ALV_TILE; at++) tile[at] += (uint32_t)(row[at] * times);
            }
            for (at = 0; at < ALV_TILE; at++) sums[first + at] = (int)tile[at];
        }
        for (at = 0; at < width; at++) total += (int64_t)(sums[at] > 0 ? sums[at] : 0) * outputs[at];
        return total;
    }
    ALV_LOOP(alv_gather, (float* sums, const float* rows, int width,
            const int* index, const int* factor, int count), sums, rows, width, index, factor, count) {
        ptrdiff_t first, i, at;
        for (first = 0; first < width; first += ALV_TILE) {
            float tile[ALV_TILE] = {0};
            ALV_EACH_ROW {
                const float* row = rows + index[i] * width + first;
                for (at = 0; at < ALV_TILE; at++) tile[at] += row[at] * (float)factor[i];
            }
            for (at = 0; at < ALV_TILE; at++) sums[first + at] = tile[at];
        }
        return 0;
    }
    ALV_LOOP(alv_scatter, (const float* amounts, float* rows, int width,
            const int* index, const int* factor, int count), amounts, rows, width, index, factor, count) {
        ptrdiff_t first, i, at;
        for (first = 0; first < width; first += ALV_TILE) {
            float tile[ALV_TILE];
            for (at = 0; at < ALV_TILE; at++) tile[at] = amounts[first + at];
            ALV_EACH_ROW {
                float* row = rows + index[i] * width + first;
                float times = (float)factor[i];
                for (at = 0; at < ALV_TILE; at++) row[at] += tile[at] * times;
            }
        }
        return 0;
    }
    """
    enum: TILE "ALV_TILE"
    int64_t run_layer "alv_layer" (
        int* sums, int16_t* rows, int* outputs, int width, int* index, int* factor, int count
    ) noexcept nogil
    void gather "alv_gather" (
        float* sums, float* rows, int width, int* index, int* factor, int count
    ) noexcept nogil
    void scatter "alv_scatter" (
        float* amounts, float* rows, int width, int* index, int* factor, int count
    ) noexcept nogil

cdef extern from "<math.h>":
    double exp(double power) noexcept nogil


cdef inline float* new_floats(list owner, Py_ssize_t count) except NULL:
    return <float*>allocate(owner, count * sizeof(float))

cdef inline float* floats_from(float* table, Py_ssize_t start) noexcept nogil:
    return table + start
