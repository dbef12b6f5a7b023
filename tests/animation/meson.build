test(
  'animation',
  executable(
    'animation-test',
    'animator_test.cpp',
    'baked_test.cpp',
    'editing_test.cpp',
    'live_test.cpp',
    has_net ? ['shared_test.cpp'] : [],
    cpp_args: '-DSCENES="@0@"'.format(meson.project_source_root() / 'scenes'),
    dependencies: [editor_model_dep, play, has_net ? [net_dep] : []],
    override_options: suite_options,
  ),
  depends: [animation_driver, graphics_driver, importer],
  timeout: 300,
)

idle_driver = shared_module(
  'idle_driver',
  'idle_driver.cpp',
  name_prefix: '',
  dependencies: import_dep,
  override_options: suite_options,
)

suites = ['blending', 'borrowing', 'events', 'formats', 'ik', 'playing', 'root_motion', 'together']
foreach name : suites + (has_renderer ? ['pictures'] : [])
  test(
    'animation-' + name,
    python,
    args: [python_suite, files(name + '_test.py')],
    env: {
      'PYTHONPATH': meson.project_source_root() / 'tests/product',
      'TROUPE_BUILD': meson.project_build_root(),
    },
    depends: [animation_driver, graphics_driver, idle_driver, importer, troupe_command]
    + (has_renderer ? [renderer_module] : []),
    timeout: 600,
  )
endforeach
