glad = find_program('glad', required: get_option('platform'))

has_platform = glfw.found() and egl.found() and glad.found()
if not has_platform
  platform_dep = dependency('', required: false)
  platform_internal = platform_dep
  subdir_done()
endif

subdir('glad')
gl_headers = include_directories('.', 'include')

# EGL's header and glad's cannot both be included, so this source is compiled alone.
egl_context = static_library(
  'egl-context',
  'egl_context.cpp',
  cpp_args: '-DEGL_NO_X11',
  dependencies: [egl, glm],
  include_directories: [public_headers, 'include'],
  kwargs: hidden_symbols,
)

platform_lib = shared_library(
  'troupe-platform',
  'context.cpp',
  'gamepads.cpp',
  'glfw_buttons.cpp',
  'glfw_window.cpp',
  'input_queue.cpp',
  'render_target.cpp',
  'surface.cpp',
  'window.cpp',
  gl_loader,
  cpp_args: '-DGLFW_INCLUDE_NONE',
  link_whole: egl_context,
  dependencies: [egl, fmt, glfw, glm, threads],
  include_directories: [public_headers, gl_headers],
  # A program's own copy of glad must not stand in for this one.
  link_args: cpp.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  kwargs: installed_library,
)

platform_dep = declare_dependency(
  link_with: platform_lib,
  dependencies: glm,
  include_directories: public_headers,
)

# For code that includes <troupe/platform/gl.hpp>.
gl_dep = declare_dependency(
  sources: gl_loader[0],
  dependencies: platform_dep,
  include_directories: gl_headers,
)
platform_internal = declare_dependency(
  dependencies: platform_dep,
  include_directories: 'include',
)
