#include "osgcollide/programs/window/PartsPanel.h"

#include <osgcollide/ReportKit.h>

#include <osgDB/FileNameUtils>

namespace osgcollide::window {

using Look = PartsView::Look;
using report::brief;

void PartsPanel::choose(std::optional<ComponentId> component) {
    _chosen = component;
    _revealsChosen = component.has_value();
}

void PartsPanel::click(const Ray& ray) {
    const std::optional<PartsView::Hit> hit = _view.pick(ray);
    if (!_isMeasuring) return choose(hit ? std::optional(hit->part) : std::nullopt);
    if (_tape.size() == 2) _tape.clear();
    if (hit) _tape.push_back(*hit);
    _gap.reset();
    const Product& product = _view.product();
    if (_tape.size() == 2 && _tape[0].part != _tape[1].part)
        _gap = product.world().closestPoints(product.object(_tape[0].part), product.object(_tape[1].part)).distance;
}

void PartsPanel::drawInScene() {
    constexpr ImU32 kTape = IM_COL32(255, 235, 60, 255);
    for (const ComponentId part : _chosen ? _view.partsOf(*_chosen) : std::vector<ComponentId>()) {
        if (_view.looks[part] != Look::Hidden) _view.tint(part, PartsView::Tint::Chosen);
    }
    const auto shown = [&](const PartsView::Hit& hit) { return hit.point + _view.shiftOf(hit.part); };
    if (!_tape.empty()) _window.mark(shown(_tape[0]), kTape);
    if (_tape.size() < 2) return;
    _window.line(shown(_tape[0]), shown(_tape[1]), kTape);
    _window.mark(shown(_tape[1]), kTape, brief((_tape[1].point - _tape[0].point).length()));
}

void PartsPanel::drawLooks() {
    const auto give = [&](Look look) {
        for (const ComponentId part : _view.partsOf(_chosen.value())) _view.looks[part] = look;
    };
    ImGui::BeginDisabled(!_chosen);
    for (const auto& [label, look] : {std::pair("Hide", Look::Hidden), {"Ghost", Look::Ghost}, {"Show", Look::Solid}}) {
        if (ImGui::Button(label)) {
            give(look);
            _chosen.reset();
        }
        ImGui::SameLine();
    }
    if (ImGui::Button("Isolate")) {
        std::ranges::fill(_view.looks, Look::Hidden);
        give(Look::Solid);
    }
    ImGui::SameLine();
    if (ImGui::Button("Look at") && _chosen) {
        osg::BoundingSphered sphere = sphereOf(_view.product().bounds(*_chosen), 1.3);
        const osg::Vec3d side = _view.clearestSide(sphere, _window.toEye());
        sphere.center() += _view.shiftOf(*_chosen);
        _window.look(sphere, side);
    }
    ImGui::EndDisabled();
    if (ImGui::Button("Show all")) std::ranges::fill(_view.looks, Look::Solid);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderFloat("##explode", &_view.explosion, 0, 2, "Explode: %.2f", ImGuiSliderFlags_AlwaysClamp);
}

void PartsPanel::drawSection() {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Section");
    for (int axis = 0; axis < 3; ++axis) {
        ImGui::SameLine();
        if (!toggle(std::string(1, "xyz"[axis]), _sectionAxis == axis)) continue;
        _sectionAxis = _sectionAxis == axis ? std::nullopt : std::optional(axis);
        _isSectionFlipped = _window.toEye()[axis] > 0;
    }
    ImGui::SameLine();
    if (ImGui::Button("Flip")) _isSectionFlipped = !_isSectionFlipped;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderFloat("##section", &_sectionShare, 0, 1, "%.3f", ImGuiSliderFlags_AlwaysClamp);
    _view.section.reset();
    if (!_sectionAxis) return;
    const osg::BoundingBoxd bounds = _view.product().bounds(0);
    osg::Vec3d normal;
    normal[*_sectionAxis] = _isSectionFlipped ? -1 : 1;
    _view.section = osg::Plane(normal, bounds.center() + (bounds._max - bounds._min) *
                                                             ((_sectionShare - 0.5) * (1 + _view.explosion)));
}

void PartsPanel::drawTape() {
    if (ImGui::Checkbox("Measure", &_isMeasuring)) _tape.clear();
    if (!_isMeasuring) return;
    if (_tape.size() < 2)
        return paragraph("Click two points. Lengths are in the model's units, without the explosion.");
    const osg::Vec3d between = _tape[1].point - _tape[0].point;
    paragraph("Distance " + brief(between.length()) + "\nAlong x, y and z: " + report::fixed(between, 4) +
              (_gap ? "\nLeast gap between the two parts: " + brief(*_gap) : ""));
}

void PartsPanel::drawCard(const Component& component) const {
    const Attributes& attributes = component.attributes;
    std::string text = titleOf(component) + (component.path.empty() ? "" : "\npath: " + component.path) + "\nmotion: " +
                       std::array{"free", "fixed", "slide",
                                  "hinge"}[static_cast<std::size_t>(attributes.motion.value_or(Mobility()).kind)];
    if (!attributes.material.empty()) text += "\nmaterial: " + attributes.material;
    if (component.given.mass) text += "\nmass: " + brief(*component.given.mass) + " kg";
    for (const auto& [key, value] : attributes.keys) text.append("\n").append(key).append(": ").append(value);
    paragraph(text);
}

bool PartsPanel::isDim(ComponentId component) const {
    return parts()[component].isPart && _view.looks[component] != Look::Solid;
}

void PartsPanel::drawBranch(ComponentId component) {
    const Component& own = parts()[component];
    if (component == 0) ImGui::SetNextItemOpen(true, ImGuiCond_Once);
    if (_revealsChosen && _chosen && component != *_chosen && parts().isIn(*_chosen, component))
        ImGui::SetNextItemOpen(true);
    ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanAvailWidth;
    if (own.members.empty()) flags |= ImGuiTreeNodeFlags_Leaf;
    if (_chosen == component) flags |= ImGuiTreeNodeFlags_Selected;
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(isDim(component) ? ImGuiCol_TextDisabled : ImGuiCol_Text));
    const bool isOpen = ImGui::TreeNodeEx(&own, flags, "%s", titleOf(own).c_str());
    ImGui::PopStyleColor();
    if (_revealsChosen && _chosen == component) ImGui::SetScrollHereY();
    if (ImGui::IsItemClicked() && !ImGui::IsItemToggledOpen()) _chosen = component;
    if (!isOpen) return;
    for (const ComponentId member : own.members) drawBranch(member);
    ImGui::TreePop();
}

void PartsPanel::drawMatches() {
    if (_matches.empty()) paragraph("No name or label holds that.");
    for (const ComponentId match : _matches) {
        const Component& own = parts()[match];
        if (choice(match, own.given.label.empty() ? own.path : own.given.label + " (" + own.path + ')',
                   _chosen == match, isDim(match)))
            _chosen = match;
    }
}

void PartsPanel::drawPanel() {
    constexpr float kCardHeight = 110;
    drawLooks();
    drawSection();
    drawTape();
    if (field("Search names and labels", _search)) {
        _matches.clear();
        for (ComponentId component = 1; component < parts().components().size(); ++component) {
            if (osgDB::convertToLowerCase(titleOf(parts()[component])).find(osgDB::convertToLowerCase(_search)) !=
                std::string::npos)
                _matches.push_back(component);
        }
    }
    ImGui::BeginChild("tree", {0, _chosen ? -kCardHeight : 0});
    if (_search.empty()) {
        drawBranch(0);
    } else {
        drawMatches();
    }
    _revealsChosen = false;
    ImGui::EndChild();
    if (!_chosen) return;
    ImGui::Separator();
    ImGui::BeginChild("card");
    drawCard(parts()[*_chosen]);
    ImGui::EndChild();
}

} // namespace osgcollide::window
