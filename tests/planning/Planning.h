#pragma once

#include "tests/support/BruteForce.h"
#include "tests/support/Passages.h"

namespace test::plans {

using NamedSoups = std::vector<std::pair<std::string, Soup>>;

inline Soup soupOf(const passages::Boxes& boxes) {
    Soup soup;
    for (const osg::BoundingBoxd& one : boxes) soup.append(box(one._min, one._max));
    return soup;
}

/// `attributes` are the elements of an attribute file.
inline osg::ref_ptr<Product> productOf(const NamedSoups& parts, const std::string& attributes = "",
                                       unsigned threads = 1) {
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    for (const auto& [name, soup] : parts) root->addChild(soup.geometry(name));
    const Scratch scratch;
    return Product::create(*root, scratch.write("a.xml", "<product>" + attributes + "</product>"), {threads});
}

/// With time enough for any build.
inline PlanResult planOf(const osg::ref_ptr<Product>& product, PlanOptions options,
                         const AnalysisMonitor& monitor = {}) {
    if (options.timeLimit == PlanOptions().timeLimit) options.timeLimit = 1000;
    return findPlan({"model", [&](const LoadOptions& /*loading*/) { return product; }}, options, monitor);
}

/// The names of the steps' components, with spaces between them.
inline std::string orderOf(const PlanResult& result) {
    std::string names;
    for (const ProcedureStep& step : result.procedure.steps)
        names.append(names.empty() ? "" : " ").append(result.procedure.product->breakdown()[step.component].name);
    return names;
}

/// Poses along the offsets, by OSG's own interpolation. Points within `reach` of the origin go about `spacing` at most
/// from one to the next.
inline std::vector<osg::Matrixd> posesAlong(const std::vector<osg::Matrixd>& offsets, double reach, double spacing) {
    std::vector<osg::Matrixd> poses{offsets.front()};
    for (std::size_t row = 1; row < offsets.size(); ++row) {
        const osg::AnimationPath::ControlPoint from(offsets[row - 1].getTrans(), offsets[row - 1].getRotate());
        const osg::AnimationPath::ControlPoint to(offsets[row].getTrans(), offsets[row].getRotate());
        const double angle =
            2 * std::acos(std::min(1.0, std::abs(from.getRotation().asVec4() * to.getRotation().asVec4())));
        const int count =
            1 + static_cast<int>(((to.getPosition() - from.getPosition()).length() + angle * reach) / spacing);
        for (int index = 1; index <= count; ++index) {
            osg::AnimationPath::ControlPoint between;
            between.interpolate(1.0 * index / count, from, to);
            between.getMatrix(poses.emplace_back());
        }
    }
    return poses;
}

} // namespace test::plans
