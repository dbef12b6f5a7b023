openxr_option = get_option('openxr').require(
  has_platform,
  error_message: 'the OpenXR back end needs the platform part',
)
openxr_libraries = [openxr_loader, egl, glx, x11]
has_openxr = openxr_option.allowed()
foreach library : openxr_libraries
  has_openxr = has_openxr and library.found()
endforeach

if not has_openxr
  subdir_done()
endif

# Xlib's macros clash with most other headers, so this source is compiled alone.
openxr_gl_binding = static_library(
  'gl-binding',
  'gl_binding.cpp',
  dependencies: [openxr_libraries, xr_internal],
  include_directories: '..',
  kwargs: hidden_symbols,
)

openxr_headers = include_directories('..')
openxr_sources = files(
  'actions.cpp',
  'api.cpp',
  'connection.cpp',
  'controllers.cpp',
  'device.cpp',
  'eyes.cpp',
  'hand_tracker.cpp',
  'motion.cpp',
  'passthrough.cpp',
  'runtime.cpp',
  'session.cpp',
  'spaces.cpp',
  'suggestions.cpp',
  'swapchain.cpp',
)
