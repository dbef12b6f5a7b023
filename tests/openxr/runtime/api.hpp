#pragma once

// OpenXR's headers, with the two OpenGL bindings and the system's clock.

#define GL_GLEXT_PROTOTYPES
#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_PLATFORM_EGL
#define XR_USE_PLATFORM_XLIB
#define XR_USE_TIMESPEC

// clang-format off
#include <ctime>
#include <EGL/egl.h>
#include <GL/glx.h>
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>
#include <openxr/openxr_reflection.h>
// clang-format on

namespace test_runtime {

/// What belongs in the `type` of a struct, if it has one.
template <class T>
inline constexpr XrStructureType type_of = XR_TYPE_UNKNOWN;

#define TYPE_OF(Struct, value) \
    template <>                \
    inline constexpr XrStructureType type_of<Struct> = value;
XR_LIST_STRUCTURE_TYPES(TYPE_OF)
#undef TYPE_OF

template <class T>
T blank() {
    T result{};
    result.type = type_of<T>;
    return result;
}

inline const char* name_of(XrResult result) {
#define NAME_OF(name, value) \
    case name:               \
        return #name;
    switch (result) { XR_LIST_ENUM_XrResult(NAME_OF) }
#undef NAME_OF
    return "XR_UNKNOWN_FAILURE";
}

}  // namespace test_runtime
