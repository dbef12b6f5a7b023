#pragma once

// Opt-in: OpenGL's own functions, for drawing on a `Surface` directly. They can be called once a
// surface exists. Those newer than 4.1 are null where the driver lacks them.

#include <glad/gl.h>
