test(
  'scene',
  executable(
    'scene-test',
    'dump_test.cpp',
    'encodings_test.cpp',
    'faults_test.cpp',
    'inputs_test.cpp',
    'limits_test.cpp',
    'loading_test.cpp',
    'models_test.cpp',
    'prefabs_test.cpp',
    'stage.cpp',
    'wires_test.cpp',
    dependencies: [scene_dep, suite],
    override_options: suite_options,
  ),
  timeout: 120,
)
