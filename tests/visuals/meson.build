test(
  'visuals',
  executable(
    'visuals-test',
    'geometry_test.cpp',
    'material_test.cpp',
    'signs_test.cpp',
    'visual_world_test.cpp',
    dependencies: play,
    override_options: suite_options,
  ),
)
