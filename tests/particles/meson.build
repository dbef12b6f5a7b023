if not (has_particles and has_net and has_script)
  subdir_done()
endif

test(
  'particles',
  executable(
    'particles-test',
    'particles_test.cpp',
    'together_test.cpp',
    dependencies: [net_dep, particles_dep, play, script_dep],
    override_options: suite_options,
  ),
  timeout: 300,
)
