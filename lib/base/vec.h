// Growable arrays.
//
// cudald lives for one link, so memory is not freed unless a loop over the inputs would make it
// pile up. A failed allocation ends the process with a message.
#pragma once

#include <libiberty/libiberty.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define VEC(type)                                                                                  \
  struct {                                                                                         \
    type *at;                                                                                      \
    size_t count, room;                                                                            \
  }

static inline void *vec_grow(void *at, size_t count, size_t *room, size_t size) {
  if (count < *room)
    return at;
  *room = *room ? 2 * *room : 4;
  return xrealloc(at, *room * size);
}

#define vec_push(vec, ...)                                                                         \
  ((vec)->at = vec_grow((vec)->at, (vec)->count, &(vec)->room, sizeof *(vec)->at),                 \
   (vec)->at[(vec)->count] = (__VA_ARGS__), (void)(vec)->count++)

#define vec_last(vec) ((vec).at[(vec).count - 1])

#define vec_insert(vec, place, value)                                                              \
  __extension__({                                                                                  \
    vec_push(vec, value);                                                                          \
    VEC_COPY(inserted, vec_last(*(vec)));                                                          \
    for (size_t to = (vec)->count - 1; to > (place); to--)                                         \
      (vec)->at[to] = (vec)->at[to - 1];                                                           \
    (vec)->at[place] = inserted;                                                                   \
  })

#define vec_append(vec, more)                                                                      \
  __extension__({                                                                                  \
    VEC_COPY(added, more);                                                                         \
    for (size_t next = 0; next < added.count; next++)                                              \
      vec_push(vec, added.at[next]);                                                               \
  })

// Appends `number` elements from plain memory.
#define vec_extend(vec, elements, number)                                                          \
  __extension__({                                                                                  \
    size_t extra = (number);                                                                       \
    while (!(vec)->at || (vec)->count + extra > (vec)->room)                                       \
      (vec)->at = vec_grow((vec)->at, (vec)->room, &(vec)->room, sizeof *(vec)->at);               \
    memcpy((vec)->at + (vec)->count, elements, extra * sizeof *(vec)->at);                         \
    (vec)->count += extra;                                                                         \
  })

#define vec_sort(vec, compare)                                                                     \
  ((vec).count ? qsort((vec).at, (vec).count, sizeof *(vec).at, compare) : (void)0)

typedef VEC(uint64_t) Numbers;

// For qsort and bsearch.
static inline int numbers_compare(const void *a, const void *b) {
  uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
  return (first > second) - (first < second);
}

// FOR_EACH (each, vec) is a loop over the elements. `each` points to an element that is a
// structure, and is a copy of one that is a pointer or a number. `vec` may be the result of a call.
// It must not grow during the loop.
//
// The inner loop only declares `each`. A `break` leaves `busy` set, which ends the outer loop too.
#define FOR_EACH(each, vec)                                                                        \
  for (VEC_COPY(each##_rest, vec), *each##_busy = NULL; !each##_busy && each##_rest.count;         \
       each##_rest.at++, each##_rest.count--)                                                      \
    for (VEC_COPY(each, VEC_FIRST(*(each##_busy = &each##_rest))); each##_busy; each##_busy = NULL)

// The first element that meets the condition, as FOR_EACH gives it, or NULL.
#define FIND(each, vec, condition)                                                                 \
  __extension__({                                                                                  \
    __typeof__((void)0, VEC_FIRST(vec)) each##_found = NULL;                                       \
    FOR_EACH (each, vec)                                                                           \
      if (condition) {                                                                             \
        each##_found = each;                                                                       \
        break;                                                                                     \
      }                                                                                            \
    each##_found;                                                                                  \
  })

// The same for a table that is a plain array.
#define FIND_ROW(row, array, condition)                                                            \
  __extension__({                                                                                  \
    __typeof__(&(array)[0]) row = (array), row##_end = row + COUNT_OF(array);                      \
    while (row < row##_end && !(condition))                                                        \
      row++;                                                                                       \
    row < row##_end ? row : NULL;                                                                  \
  })

// In a sorted vector, the place of the first element that does not come before some point. `each`
// points to an element.
#define LOWER_BOUND(each, vec, comes_before)                                                       \
  __extension__({                                                                                  \
    size_t each##_low = 0;                                                                         \
    for (size_t each##_high = (vec).count; each##_low < each##_high;) {                            \
      size_t each##_middle = (each##_low + each##_high) / 2;                                       \
      VEC_COPY(each, &(vec).at[each##_middle]);                                                    \
      if (comes_before)                                                                            \
        each##_low = each##_middle + 1;                                                            \
      else                                                                                         \
        each##_high = each##_middle;                                                               \
    }                                                                                              \
    each##_low;                                                                                    \
  })

#define ANY(each, vec, condition)                                                                  \
  __extension__({                                                                                  \
    bool each##_is_met = false;                                                                    \
    FOR_EACH (each, vec)                                                                           \
      if ((each##_is_met = (condition)))                                                           \
        break;                                                                                     \
    each##_is_met;                                                                                 \
  })

// The elements that meet the condition, which must be pointers or numbers, as a new vector.
#define FILTER(each, vec, condition) MAP_IF(__typeof__((void)0, vec), each, vec, condition, each)
// A new vector of the given type, with a value for each element.
#define MAP(Type, each, vec, value) MAP_IF(Type, each, vec, true, value)
#define MAP_IF(Type, each, vec, condition, value)                                                  \
  __extension__({                                                                                  \
    Type each##_made = {0};                                                                        \
    FOR_EACH (each, vec)                                                                           \
      if (condition)                                                                               \
        vec_push(&each##_made, value);                                                             \
    each##_made;                                                                                   \
  })

#define ALL(each, vec, condition) (!ANY(each, vec, !(condition)))
#define vec_contains(vec, value) ANY(element, vec, element == (value))

// The comma drops any const, and 12 is the class of structures in gcc and clang.
#define VEC_COPY(name, value) __typeof__((void)0, value) name = (value)
#define VEC_FIRST(vec)                                                                             \
  __builtin_choose_expr(__builtin_classify_type(*(vec).at) == 12, (vec).at, *(vec).at)
