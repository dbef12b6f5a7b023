foreach name : ['boundaries', 'count_tests', 'check_packages', 'setup']
  test(
    name.replace('_', '-'),
    python,
    args: [python_suite, files(name + '_test.py')],
    env: {
      'PYTHONPATH': meson.project_source_root() / 'tests/product',
      'TROUPE_BUILD': meson.project_build_root(),
    },
    depends: troupe_command,
    timeout: 300,
  )
endforeach
