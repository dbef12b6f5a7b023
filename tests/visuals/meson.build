test(
  'visuals',
  executable(
    'visuals-test',
    'geometry_test.cpp',
    dependencies: [suite, visuals_dep],
    override_options: suite_options,
  ),
)
