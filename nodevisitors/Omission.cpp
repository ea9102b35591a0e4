#include "nodevisitors/Omission.h"

namespace osgcollide::graph {

const char* describe(Omission omission) {
    switch (omission) {
    case Omission::None:
        break;
    case Omission::ExcludedName:
        return "excluded by name";
    case Omission::Billboard:
        return "billboard, which turns with the view";
    case Omission::Camera:
        return "camera, which has a view of its own";
    case Omission::AutoTransform:
        return "AutoTransform, which depends on the view";
    case Omission::Projection:
        return "projection node, which has a view of its own";
    case Omission::AbsoluteTransform:
        return "transform in the absolute frame, which is fixed to the eye";
    case Omission::Text:
        return "text";
    case Omission::Particles:
        return "particles";
    case Omission::InfinitePlane:
        return "infinite plane, which has no triangles";
    case Omission::NotLoaded:
        return "external or paged child that is not loaded";
    case Omission::MatrixNotFinite:
        return "matrix is NaN or infinite";
    case Omission::MatrixTooLarge:
        return "matrix has an entry beyond 1e30";
    case Omission::MatrixSingular:
        return "matrix is singular (a zero scale)";
    case Omission::MatrixProjective:
        return "matrix is not affine";
    case Omission::IndexOutOfRange:
        return "triangles with a vertex index out of range";
    case Omission::VertexNotFinite:
        return "triangles with a NaN or infinite vertex";
    case Omission::PartialPrimitive:
        return "partial primitive at the end of a primitive set";
    case Omission::Patches:
        return "patches, whose surface only a shader knows";
    case Omission::IndirectDraw:
        return "indirect draw, whose indices the GPU chooses";
    case Omission::Instances:
        return "instanced copies, which a shader places (the first is kept)";
    case Omission::VertexType:
        return "vertex array of a type that holds no positions";
    case Omission::ShaderDeformation:
        return "hardware skinning or morphing (the bind pose is kept)";
    case Omission::TooManyTriangles:
        return "triangles beyond the 134,217,728 that one drawable may have";
    }
    return "";
}

} // namespace osgcollide::graph
