if not (has_navigation and has_net and has_physics and has_script)
  subdir_done()
endif

test(
  'navigation',
  executable(
    'navigation-test',
    'crowd_test.cpp',
    'mesh_test.cpp',
    'navigator_test.cpp',
    'obstacles_test.cpp',
    'together_test.cpp',
    dependencies: [app_dep, fmt, navigation_dep, net_dep, physics_dep, play, script_dep],
    override_options: suite_options,
  ),
  timeout: 300,
)
