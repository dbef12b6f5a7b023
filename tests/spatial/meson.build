test(
  'spatial',
  executable(
    'spatial-test',
    'appearance_test.cpp',
    'drawn_poses_test.cpp',
    'hierarchy_test.cpp',
    'invariants_test.cpp',
    'keep_world_test.cpp',
    'kernel_test.cpp',
    'model_test.cpp',
    dependencies: [highway, stock_dep, suite],
    override_options: suite_options,
  ),
  timeout: 120,
)
