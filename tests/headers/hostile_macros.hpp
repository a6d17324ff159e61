#pragma once

// Macros that engines and platforms define before Sightline is included: Unreal's, windows.h's and Qt's.
// Each expands to something that cannot compile.
// NOLINTBEGIN
#define check(condition) @
#define verify(condition) @
#define ensure(condition) @
#define PI @
#define TEXT(words) @
#define near @
#define far @
#define small @
#define interface @
#define IN @
#define OUT @
#define slots @
#define signals @
#define emit @
// NOLINTEND
