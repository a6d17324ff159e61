#pragma once

// The build reads the version from these lines.
// NOLINTBEGIN(modernize-macro-to-enum): users test them with #if.
#define SIGHTLINE_VERSION_MAJOR 1
#define SIGHTLINE_VERSION_MINOR 2
#define SIGHTLINE_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// One number for `#if`: 10203 is version 1.2.3.
#define SIGHTLINE_VERSION (SIGHTLINE_VERSION_MAJOR * 10000 + SIGHTLINE_VERSION_MINOR * 100 + SIGHTLINE_VERSION_PATCH)
