if not has_platform
  subdir_done()
endif

test(
  'platform',
  executable(
    'platform-test',
    'input_queue_test.cpp',
    'offscreen_test.cpp',
    dependencies: [gl_dep, suite],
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
