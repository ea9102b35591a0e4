#include "Daylight.h"

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/PolygonOffset>
#include <osg/Program>
#include <osg/ShapeDrawable>
#include <osg/Texture2D>

namespace vehicles {
namespace {

constexpr int kShadowTexels = 2048;
constexpr osg::Node::NodeMask kCastsShadow = 1U << 30U;
const osg::Vec3d kToSun(-0.36, 0.66, 0.66);

const char* const kCommon = R"(#version 120
uniform mat4 eyeToWorld;
uniform vec3 toSun;
varying vec3 place; // as the eye sees it
)";

const char* const kSkyColour = R"(
vec3 skyColour(vec3 direction) {
    vec3 blue = mix(vec3(0.80, 0.87, 0.94), vec3(0.27, 0.50, 0.86), sqrt(clamp(direction.z, 0.0, 1.0)));
    return blue + vec3(0.5, 0.42, 0.25) * pow(max(dot(direction, toSun), 0.0), 40.0);
}
)";

/// The sphere is drawn around the eye, at the far plane.
const char* const kSkyVertex = R"(
void main() {
    place = mat3(gl_ModelViewMatrix) * gl_Vertex.xyz;
    gl_Position = (gl_ProjectionMatrix * vec4(place, 0.0)).xyww;
}
)";

const char* const kSkyFragment = R"(
void main() {
    vec3 direction = normalize(mat3(eyeToWorld) * place);
    vec2 at = direction.xy / (direction.z + 0.22);
    at += 0.35 * sin(2.3 * at.yx + 1.0) + 0.12 * sin(6.1 * at.yx) + 0.05 * sin(15.0 * at.yx);
    float cloud = smoothstep(0.25, 0.95, sin(1.9 * at.x) * sin(2.6 * at.y + 1.0)) * smoothstep(0.0, 0.1, direction.z);
    gl_FragColor = vec4(mix(skyColour(direction), vec3(0.98), 0.8 * cloud), 1.0);
}
)";

const char* const kSurfaceVertex = R"(
uniform mat4 eyeToShadow;
varying vec3 normal;
varying vec3 inShadowMap;
void main() {
    place = (gl_ModelViewMatrix * gl_Vertex).xyz;
    normal = normalize(gl_NormalMatrix * gl_Normal);
    // The look-up is moved off the surface, which would otherwise shade itself.
    inShadowMap = (eyeToShadow * vec4(place + 0.03 * faceforward(normal, place, normal), 1.0)).xyz;
    gl_TexCoord[0] = gl_MultiTexCoord0;
    gl_Position = ftransform();
}
)";

const char* const kSurfaceFragment = R"(
uniform sampler2D image;
uniform sampler2DShadow shadows;
uniform bool isTextured;
uniform float opacity;
varying vec3 normal;
varying vec3 inShadowMap;
void main() {
    vec3 sight = normalize(mat3(eyeToWorld) * place);
    vec3 facing = normalize(mat3(eyeToWorld) * normal);
    facing = faceforward(facing, sight, facing);
    const float texel = 0.7 / 2048.0;
    float lit = 0.5 * (shadow2D(shadows, inShadowMap + vec3(texel, texel, 0.0)).r +
                       shadow2D(shadows, inShadowMap - vec3(texel, texel, 0.0)).r);

    vec3 base = gl_FrontMaterial.diffuse.rgb * (isTextured ? texture2D(image, gl_TexCoord[0].st).rgb : vec3(1.0));
    vec3 light = mix(vec3(0.30, 0.29, 0.26), vec3(0.44, 0.49, 0.58), 0.5 + 0.5 * facing.z) +
                 vec3(0.80, 0.74, 0.62) * lit * max(dot(facing, toSun), 0.0);
    vec3 mirrored = reflect(sight, facing);
    float gloss = gl_FrontMaterial.specular.r;
    vec3 colour = mix(base * light, skyColour(mirrored) * smoothstep(-0.3, 0.1, mirrored.z),
                      gloss * (0.1 + 0.6 * pow(1.0 + dot(sight, facing), 3.0)));
    colour += gloss * lit * pow(max(dot(mirrored, toSun), 0.0), 60.0);
    float haze = smoothstep(50.0, 190.0, length(place));
    gl_FragColor = vec4(mix(colour, skyColour(vec3(sight.xy, 0.0)), haze), opacity);
}
)";

osg::ref_ptr<osg::Program> makeProgram(const char* vertex, const char* fragment) {
    osg::ref_ptr<osg::Program> program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, std::string(kCommon) + vertex));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, std::string(kCommon) + kSkyColour + fragment));
    return program;
}

osg::ref_ptr<osg::Node> makeSky() {
    osg::ref_ptr<osg::ShapeDrawable> sky = new osg::ShapeDrawable(new osg::Sphere({}, 1));
    sky->setCullingActive(false);
    osg::StateSet& state = *sky->getOrCreateStateSet();
    state.setAttribute(makeProgram(kSkyVertex, kSkyFragment));
    state.setAttribute(new osg::Depth(osg::Depth::ALWAYS, 0, 1, false));
    state.setMode(GL_DEPTH_CLAMP, osg::StateAttribute::ON);
    state.setRenderBinDetails(-1, "RenderBin");
    return sky;
}

} // namespace

Daylight::Daylight(osg::Node& terrain, osg::Node& things) {
    const osg::ref_ptr<osg::Texture2D> depths = new osg::Texture2D;
    depths->setTextureSize(kShadowTexels, kShadowTexels);
    depths->setInternalFormat(GL_DEPTH_COMPONENT);
    depths->setShadowComparison(true);
    depths->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    depths->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_BORDER);
    depths->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_BORDER);
    depths->setBorderColor({1, 1, 1, 1});

    _sun->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    _sun->setRenderOrder(osg::Camera::PRE_RENDER);
    _sun->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    _sun->setImplicitBufferAttachmentMask(0, 0);
    _sun->setDrawBuffer(GL_NONE);
    _sun->setReadBuffer(GL_NONE);
    _sun->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    _sun->setCullMask(kCastsShadow);
    _sun->setClearMask(GL_DEPTH_BUFFER_BIT);
    _sun->setViewport(0, 0, kShadowTexels, kShadowTexels);
    _sun->attach(osg::Camera::DEPTH_BUFFER, depths);
    _sun->getOrCreateStateSet()->setAttributeAndModes(new osg::PolygonOffset(2, 4));
    _sun->getStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    _sun->addChild(&things);

    const osg::ref_ptr<osg::Group> lit = new osg::Group;
    lit->addChild(&terrain);
    lit->addChild(&things);
    osg::StateSet& surfaces = *lit->getOrCreateStateSet();
    surfaces.setAttribute(makeProgram(kSurfaceVertex, kSurfaceFragment));
    surfaces.setTextureAttribute(1, depths);
    surfaces.addUniform(new osg::Uniform("image", 0));
    surfaces.addUniform(new osg::Uniform("shadows", 1));
    surfaces.addUniform(new osg::Uniform("isTextured", false));
    surfaces.addUniform(new osg::Uniform("opacity", 1.0F));

    osg::StateSet& all = *_root->getOrCreateStateSet();
    all.setDataVariance(osg::Object::DYNAMIC);
    all.addUniform(_eyeToShadow);
    all.addUniform(_eyeToWorld);
    all.addUniform(new osg::Uniform("toSun", osg::Vec3f(kToSun)));
    _root->addChild(_sun);
    _root->addChild(makeSky());
    _root->addChild(lit);
}

void Daylight::follow(const osg::Matrixd& view, const osg::BoundingSphered& focus) {
    constexpr double kDepth = 300;
    const double reach = 15 + 2 * focus.radius();
    _sun->setViewMatrixAsLookAt(focus.center() + kToSun * kDepth, focus.center(), osg::Z_AXIS);
    _sun->setProjectionMatrixAsOrtho(-reach, reach, -reach, reach, 0, 2 * kDepth);
    const osg::Matrixd eyeToWorld = osg::Matrixd::inverse(view);
    _eyeToWorld->set(osg::Matrixf(eyeToWorld));
    _eyeToShadow->set(osg::Matrixf(eyeToWorld * _sun->getViewMatrix() * _sun->getProjectionMatrix() *
                                   osg::Matrixd::translate(1, 1, 1) * osg::Matrixd::scale(0.5, 0.5, 0.5)));
}

void makeSeeThrough(osg::Node& node) {
    node.setNodeMask(~kCastsShadow);
    osg::StateSet& state = *node.getOrCreateStateSet();
    state.addUniform(new osg::Uniform("opacity", 0.22F));
    state.setAttributeAndModes(new osg::BlendFunc);
    state.setAttribute(new osg::Depth(osg::Depth::LESS, 0, 1, false));
    state.setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
}

} // namespace vehicles
