test(
  'visuals',
  executable(
    'visuals-test',
    'geometry_test.cpp',
    'signs_test.cpp',
    'visual_world_test.cpp',
    dependencies: [suite, visuals_behaviours_dep],
    override_options: suite_options,
  ),
)
