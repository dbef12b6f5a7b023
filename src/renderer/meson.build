has_renderer = get_option('renderer').require(
  has_platform,
  error_message: 'the renderer needs the platform part',
).allowed()
if not has_renderer
  subdir_done()
endif

embed_shaders = find_program('embed.py')
embedded_shaders = custom_target(
  'embedded-shaders',
  input: [
    'shaders/backdrop.frag.glsl',
    'shaders/backdrop.vert.glsl',
    'shaders/environment.frag.glsl',
    'shaders/environment.vert.glsl',
    'shaders/eyes.glsl',
    'shaders/lighting.glsl',
    'shaders/line.frag.glsl',
    'shaders/line.vert.glsl',
    'shaders/particle.frag.glsl',
    'shaders/particle.vert.glsl',
    'shaders/reflection.glsl',
    'shaders/refused.glsl',
    'shaders/sign.frag.glsl',
    'shaders/sign.vert.glsl',
    'shaders/sky.glsl',
    'shaders/surface.frag.glsl',
    'shaders/surface.glsl',
    'shaders/surface.vert.glsl',
    'shaders/view.glsl',
  ],
  output: 'embedded_shaders.h',
  command: [embed_shaders, '@OUTPUT@', '@INPUT@'],
)

renderer_lib = shared_library(
  'troupe-renderer',
  'blend_order.cpp',
  'cascades.cpp',
  'depth_copy.cpp',
  'foreign_state.cpp',
  'glyph_atlas.cpp',
  'gpu_batch.cpp',
  'lighting.cpp',
  'line_painter.cpp',
  'mesh_painter.cpp',
  'model_cache.cpp',
  'particle_painter.cpp',
  'program.cpp',
  'renderer.cpp',
  'shadows.cpp',
  'sign_order.cpp',
  'sign_painter.cpp',
  'sign_quads.cpp',
  'sky_painter.cpp',
  'surface_program.cpp',
  'texture.cpp',
  embedded_shaders,
  dependencies: [core_internal, fmt, gl_dep, text_dep, visuals_internal],
  kwargs: installed_library,
)

renderer_dep = declare_dependency(link_with: renderer_lib, dependencies: [platform_dep, text_dep, visuals_dep])
