# These use the built command as its users do.

locale_module = shared_module(
  'locale',
  'locale_module.cpp',
  name_prefix: '',
  dependencies: core_dep,
  override_options: suite_options,
)

album_module = shared_module(
  'album',
  'album_module.cpp',
  name_prefix: '',
  dependencies: assets_dep,
  override_options: suite_options,
)

namesakes_module = shared_module(
  'namesakes',
  'namesakes_module.cpp',
  name_prefix: '',
  dependencies: stock_dep,
  override_options: suite_options,
)

product_suites = [
  'assembly', 'bake', 'corpus', 'files', 'game_folders', 'grids', 'lockout', 'looks', 'manual', 'modules',
  'pages', 'profile', 'recordings', 'report', 'runaways', 'saves', 'schema', 'scripts', 'shared', 'text',
  'watch', 'worlds',
]
foreach name : product_suites
  test(
    name,
    python,
    args: [python_suite, files(name + '_test.py')],
    env: {'TROUPE_BUILD': meson.project_build_root()},
    depends: [
      album_module,
      animation_driver,
      bob_sample,
      graphics_driver,
      how_to_samples,
      importer,
      locale_module,
      module_names,
      namesakes_module,
      reference_writer,
      test_drivers,
      ticker_sample,
      troupe_command,
      weather_sample,
    ] + own_modules + (has_audio ? [silent_audio_module] : []),
    timeout: 600,
  )
endforeach

foreach name : ['interrupt', 'menus', 'outputs', 'speakers']
  test(
    name,
    with_display,
    args: [python.full_path(), python_suite, files(name + '_test.py')],
    env: {'TROUPE_BUILD': meson.project_build_root()},
    depends: [graphics_driver, importer, test_drivers, troupe_command] + own_modules,
    timeout: 600,
  )
endforeach
