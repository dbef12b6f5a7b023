#pragma once

// An optional header with OpenGL's own functions, for drawing on a `Surface` directly. They can be
// called once a surface exists. A function newer than OpenGL 4.1 is null if the driver lacks it.

#include <glad/gl.h>
