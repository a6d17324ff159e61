#ifndef CHECK_H
#define CHECK_H

#include <sightline.h>

#include <math.h>

/// A failed check prints its place, and fails the program at its end.
#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == SL_OK)
#define CLOSE(value, expected) CHECK(fabs((value) - (expected)) <= 1e-9 * fabs((double)(expected)))

void check(bool holds, const char* text, const char* file, int line);

/// What each test starts from: an empty scene from (0, 0) to (100, 100), and one handle of each other kind.
typedef struct fixture {
  sl_scene* scene;
  sl_workspace* workspace;
  sl_polygon* polygon;
  sl_region* region;
  sl_soft_light* light;
  sl_faces* faces;
  sl_fog* fog;  ///< 10 by 10 cells over the scene.
} fixture;

void run(void (*test)(const fixture*));

sl_view view_from(double x, double y);
sl_body_id add_box(const fixture* f, sl_aabb box, const sl_body_options* options);
/// A wall across the whole scene at `x`, drawn upwards.
sl_body_id add_screen(const fixture* f, double x, const sl_body_options* options);
/// Builds the fixture's polygon.
double seen_area(const fixture* f, sl_view view);
bool same_id(sl_body_id a, sl_body_id b);
/// A job system whose context is a `size_t` that counts the jobs.
void run_backwards(void* context, size_t count, void (*job)(void*, size_t), void* data);

/// From allocator.cpp. Makes allocations fail after so many more, or with a negative count lets them all succeed.
void fail_allocations_after(int count);
size_t allocation_count(void);

void scene_tests(void);
void query_tests(void);
void light_tests(void);
void cells_tests(void);
void frame_tests(void);
void heights_tests(void);
void sizes_tests(void);
void refusal_tests(void);

#endif
