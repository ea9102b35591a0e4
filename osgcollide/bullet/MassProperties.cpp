#include "osgcollide/bullet/MassProperties.h"

#include "osgcollide/Error.h"

#include <algorithm>
#include <map>

namespace osgcollide::bullet {
namespace {

/// The integrals of 1, x and x x^T over a solid or a surface.
struct Integrals {
    double measure = 0;
    osg::Vec3d first;
    std::array<osg::Vec3d, 3> second;

    /// A triangle, or with four corners, the tetrahedron that it makes with the origin.
    void addSimplex(const std::array<osg::Vec3d, 3>& corners, double size, int cornerCount) {
        const osg::Vec3d sum = corners[0] + corners[1] + corners[2];
        measure += size;
        first += sum * (size / cornerCount);
        for (int row = 0; row < 3; ++row) {
            osg::Vec3d products = sum * sum[row];
            for (const osg::Vec3d& corner : corners) products += corner * corner[row];
            second[row] += products * (size / (cornerCount * (cornerCount + 1)));
        }
    }

    void add(const Integrals& other, double factor) {
        measure += other.measure * factor;
        first += other.first * factor;
        for (int row = 0; row < 3; ++row) second[row] += other.second[row] * factor;
    }
};

struct PartIntegrals {
    Integrals solid;
    double area = 0;
    osg::Vec3d areaNormal;
    std::array<osg::Vec3d, 3> flux; ///< Of each coordinate through the surface.

    /// By the divergence theorem, a closed surface that is wound one way has no net normal, and the flux of each
    /// coordinate is its volume. Unlike a count of edges, that is not misled by seams that rounding has opened.
    bool enclosesSolid() const {
        constexpr double kSlack = 1e-3;
        double mismatch = 0;
        for (int axis = 0; axis < 3; ++axis) {
            osg::Vec3d expected;
            expected[axis] = solid.measure;
            mismatch += (flux[axis] - expected).length();
        }
        return areaNormal.length() <= kSlack * area && mismatch < kSlack * std::abs(solid.measure);
    }
};

/// It is a solid if each part encloses one, wound inward or outward. Anything else is a shell.
Integrals integralsOf(const Mesh& mesh, const osg::Matrixd& pose) {
    Integrals shell;
    std::map<std::string, PartIntegrals> parts;
    for (std::uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
        std::array<osg::Vec3d, 3> corners = mesh.corners(triangle);
        for (osg::Vec3d& corner : corners) corner = corner * pose;
        const osg::Vec3d normal = (corners[1] - corners[0]) ^ (corners[2] - corners[0]);
        shell.addSimplex(corners, normal.length() / 2, 3);
        PartIntegrals& part = parts[mesh.source(triangle).part.path()];
        part.solid.addSimplex(corners, corners[0] * normal / 6, 4);
        part.area += normal.length() / 2;
        part.areaNormal += normal / 2;
        for (int axis = 0; axis < 3; ++axis)
            part.flux[axis] += normal * ((corners[0] + corners[1] + corners[2])[axis] / 6);
    }
    Integrals solid;
    for (const auto& [path, part] : parts) {
        if (!part.enclosesSolid()) return shell;
        solid.add(part.solid, part.solid.measure < 0 ? -1 : 1);
    }
    return solid;
}

bool isPositive(double number) {
    return number > 0 && std::isfinite(toBullet(number)) && std::isfinite(toBullet(1 / number));
}

} // namespace

MassProperties massPropertiesOf(const Mesh& mesh, const osg::Matrixd& toLengths, const MassOptions& options,
                                const std::string& label) {
    if (!isPositive(options.mass)) throw Error("the mass of " + label + " must be positive and finite");
    if (options.inertia && !std::all_of(options.inertia->ptr(), options.inertia->ptr() + 3, isPositive))
        throw Error("the moments of inertia of " + label + " must be positive and finite");
    if (options.centre && !std::isfinite(options.centre->length2()))
        throw Error("the centre of mass of " + label + " is not finite");
    if (options.centre && options.inertia) return {{*options.centre, {}}, *options.inertia};

    const osg::Vec3d middle = mesh.bounds().center() * toLengths;
    const Integrals whole = integralsOf(mesh, toLengths * osg::Matrixd::translate(-middle));
    if (!(whole.measure > 0)) throw Error(label + " has no area, so give its centre of mass and its inertia");
    const osg::Vec3d offset = whole.first / whole.measure;
    const osg::Vec3d centre = options.centre.value_or(middle + offset);
    if (options.inertia) return {{centre, {}}, *options.inertia};

    btMatrix3x3 spread;
    for (int row = 0; row < 3; ++row) spread[row] = toBullet(whole.second[row] / whole.measure - offset * offset[row]);
    btMatrix3x3 axes;
    constexpr int kMostRotations = 32;
    spread.diagonalize(axes, toBullet(1e-5), kMostRotations);
    const osg::Vec3d squares(spread[0][0], spread[1][1], spread[2][2]);
    const double sum = squares.x() + squares.y() + squares.z();
    return {{centre, Frame::of(btTransform(axes)).rotation}, (osg::Vec3d(sum, sum, sum) - squares) * options.mass};
}

} // namespace osgcollide::bullet
