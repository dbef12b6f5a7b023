if not has_renderer
  subdir_done()
endif

test(
  'renderer',
  executable(
    'renderer-test',
    'foreign_context_test.cpp',
    'light_test.cpp',
    'materials_test.cpp',
    'particles_test.cpp',
    'renderer_test.cpp',
    'signs_test.cpp',
    'stereo_test.cpp',
    dependencies: [gl_dep, renderer_dep, stb, suite],
    override_options: suite_options,
  ),
  # Mesa then offers no more than the oldest version that the renderer promises to work with.
  env: {'MESA_GL_VERSION_OVERRIDE': '4.1', 'MESA_GLSL_VERSION_OVERRIDE': '410'},
  timeout: 120,
)
