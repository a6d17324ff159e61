// The advice on Xlib, to the letter. SIGHTLINE_FIRST puts the includes in the other order.

#ifdef SIGHTLINE_FIRST
#include <sightline/sightline.hpp>
#endif

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#undef Status
using Status = int;

#include <sightline/sightline.hpp>

// X11 headers that come later still need the name.
#include <X11/XKBlib.h>
#include <X11/Xresource.h>

int main() {
  // This fills in a string property, which needs no display.
  char title[] = "view";
  char* titles = title;
  XTextProperty property{};
  const Status made = XStringListToTextProperty(&titles, 1, &property);
  XFree(property.value);

  const sightline::Scene<float> scene({{0, 0}, {1, 1}});
  const sightline::Status status = scene.status();
  return made != False && status == sightline::Status::ok ? Success : 1;
}
