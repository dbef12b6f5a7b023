if not has_physics
  subdir_done()
endif

foreach name : ['collada', 'missing_module', 'named_meshes']
  test(
    'physics-' + name.replace('_', '-'),
    python,
    args: [python_suite, files(name + '_test.py')],
    env: {
      'PYTHONPATH': meson.project_source_root() / 'tests/product',
      'TROUPE_BUILD': meson.project_build_root(),
    },
    depends: [
      graphics_driver,
      idle_driver,
      importer,
      album_module,
      module_names,
      physics_driver,
      reference_writer,
      troupe_command,
    ],
    timeout: 600,
  )
endforeach
