test(
  'json',
  executable(
    'json-test',
    'json_test.cpp',
    dependencies: [json_dep, nlohmann_json, suite],
    override_options: suite_options,
  ),
  timeout: 120,
)
