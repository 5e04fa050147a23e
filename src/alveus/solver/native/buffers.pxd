from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy

from alveus.core.native.state cimport State

cdef extern from *:
    bint alv_replace "__sync_bool_compare_and_swap" (int16_t* at, int16_t old, int16_t new) noexcept nogil
    void alv_or "__sync_fetch_and_or" (uint8_t* at, uint8_t bits) noexcept nogil
    void alv_prefetch "__builtin_prefetch" (void* at) noexcept nogil


cdef inline uint8_t* bytes_in(object block) except? NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(block, &view, PyBUF_SIMPLE)
    cdef uint8_t* start = <uint8_t*>view.buf
    PyBuffer_Release(&view)
    return start

cdef inline int16_t* shorts_in(object block) except? NULL:
    return <int16_t*>bytes_in(block)

cdef inline int* ints_in(object block) except? NULL:
    return <int*>bytes_in(block)

cdef inline uint64_t* words_in(object block) except? NULL:
    return <uint64_t*>bytes_in(block)

cdef inline double* reals_in(object block) except? NULL:
    return <double*>bytes_in(block)

cdef inline bint replace_if_still(int16_t* shorts, Py_ssize_t at, int old, int new) noexcept nogil:
    return alv_replace(shorts + at, old, new)

cdef inline bint has_flag(uint8_t* flags, Py_ssize_t at) noexcept nogil:
    return flags[at >> 3] >> (at & 7) & 1

cdef inline void set_flag(uint8_t* flags, Py_ssize_t at) noexcept nogil:
    if not has_flag(flags, at):
        alv_or(flags + (at >> 3), 1 << (at & 7))

cdef inline void prefetch(int16_t* shorts, Py_ssize_t at) noexcept nogil:
    alv_prefetch(shorts + at)

cdef inline uint64_t word_at(State* state, int index) noexcept nogil:
    cdef uint64_t word = 0
    memcpy(&word, <char*>state + 8 * index, 8)
    return word

cdef inline void set_word(State* state, int index, uint64_t word) noexcept nogil:
    memcpy(<char*>state + 8 * index, &word, 8)

cdef inline uint64_t wrapped(uint64_t word) noexcept nogil:
    return word
