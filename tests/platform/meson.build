if not has_platform
  subdir_done()
endif

glfw_headers = declare_dependency(
  compile_args: '-DGLFW_INCLUDE_NONE',
  dependencies: glfw.partial_dependency(compile_args: true),
)

test(
  'platform',
  executable(
    'platform-test',
    'gamepads_test.cpp',
    'input_queue_test.cpp',
    'offscreen_test.cpp',
    dependencies: [gl_dep, glfw_headers, suite],
    override_options: suite_options,
  ),
  timeout: 120,
)

test(
  'window',
  with_display,
  args: executable(
    'window-test',
    'window_test.cpp',
    dependencies: [gl_dep, suite],
    override_options: suite_options,
  ),
  timeout: 120,
)
