// The one unit of sightline::compiled.

#define SIGHTLINE_IMPLEMENTATION
#include <sightline/sightline.hpp>
