test_runtime = shared_module(
  'test-runtime',
  'actions.cpp',
  'calls.cpp',
  'entry.cpp',
  'frames.cpp',
  'input.cpp',
  'instance.cpp',
  'passthrough.cpp',
  'script.cpp',
  'session.cpp',
  'spaces.cpp',
  'swapchains.cpp',
  name_prefix: '',
  gnu_symbol_visibility: 'hidden',
  dependencies: [
    nlohmann_json,
    glm,
    gl_systems,
    openxr_loader.partial_dependency(compile_args: true),
  ],
  override_options: suite_options,
)

configure_file(input: 'manifest.json', output: 'manifest.json', configuration: {'unused': ''})
