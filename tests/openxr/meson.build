gl_systems = [egl, dependency('gl', version: '>=1.2'), x11]

subdir('runtime')

careless_client = executable(
  'careless-client',
  'careless_client.cpp',
  dependencies: [gl_systems, openxr_loader],
  override_options: suite_options,
)

foreach name : ['controls', 'pictures', 'quirks', 'returning', 'runtime', 'session']
  test(
    name,
    with_display,
    args: [python.full_path(), python_suite, files(name + '_test.py')],
    env: {'TROUPE_BUILD': meson.project_build_root()},
    depends: [careless_client, test_runtime, troupe_command] + own_modules,
    suite: 'openxr',
    timeout: 600,
  )
endforeach
