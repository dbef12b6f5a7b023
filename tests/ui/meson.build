if not (has_ui and has_net and has_script)
  subdir_done()
endif

test(
  'ui',
  executable(
    'ui-test',
    'controls_test.cpp',
    'layout_test.cpp',
    'routing_test.cpp',
    'text_field_test.cpp',
    'together_test.cpp',
    dependencies: [net_dep, play, script_dep, ui_dep],
    override_options: suite_options,
  ),
  timeout: 300,
)
