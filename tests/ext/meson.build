test(
  'ext',
  executable(
    'ext-test',
    'asset_kinds_test.cpp',
    'drawable_test.cpp',
    'dynamic_types_test.cpp',
    'feeds_test.cpp',
    'hooks_test.cpp',
    'oven.cpp',
    'replacing_test.cpp',
    has_net ? 'shared_test.cpp' : [],
    dependencies: [app_dep, play, has_net ? net_dep : []],
    override_options: suite_options,
  ),
  timeout: 300,
)
