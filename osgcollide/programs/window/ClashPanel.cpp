#include "osgcollide/programs/window/ClashPanel.h"

#include <osgcollide/ReportKit.h>

#include <osgDB/FileNameUtils>

namespace osgcollide::window {

std::string ClashPanel::textOf(const ClashResult& result, std::size_t clash) const {
    const ClashAssessment& assessment = result.assessments[clash];
    std::string text = report::nameOf(assessment.severity);
    if (assessment.depth > 0) text += ", " + report::brief(assessment.depth) + " deep";
    if (assessment.severity == Severity::Clearance) text += " of " + report::brief(result.clashes[clash].distance);
    if (!result.options.baseline.empty()) text += result.reviews[clash].isNew ? ", new" : ", known";
    if (!result.reviews.empty() && result.reviews[clash].allowed) text += ", allowed";
    const Breakdown& parts = _view.product().breakdown();
    return text + "\n   " + titleOf(parts[result.clashes[clash].a]) + " and " + titleOf(parts[result.clashes[clash].b]);
}

void ClashPanel::list(const ClashResult& result) {
    leave();
    _rows.clear();
    for (const std::size_t clash : worstFirst(result)) {
        const std::string text = textOf(result, clash);
        if ((_listsContacts || result.assessments[clash].severity != Severity::Contact) &&
            (_listsKnown || result.reviews[clash].isNew) &&
            osgDB::convertToLowerCase(text).find(osgDB::convertToLowerCase(_search)) != std::string::npos)
            _rows.emplace_back(clash, text);
    }
}

void ClashPanel::leave() {
    if (std::exchange(_row, std::nullopt)) _view.looks = _usersLooks;
}

/// All other parts become ghosts.
void ClashPanel::goTo(const ClashResult& result, std::size_t row) {
    if (!std::exchange(_row, row)) _usersLooks = _view.looks;
    const Product& product = _view.product();
    const Clash& clash = result.clashes[_rows[row].first];
    _view.explosion = 0;
    _view.looks = _usersLooks;
    std::ranges::replace(_view.looks, PartsView::Look::Solid, PartsView::Look::Ghost);
    _view.looks[clash.a] = _view.looks[clash.b] = PartsView::Look::Solid;

    const std::optional<WorldContact> contact =
        product.world().contact(product.object(clash.a), product.object(clash.b));
    _curve = contact ? contact->segments : decltype(_curve)();
    osg::BoundingBoxd place(clash.pointA, clash.pointA);
    for (const auto& segment : _curve) {
        for (const osg::Vec3d& end : segment) place.expandBy(end);
    }
    const double smaller = std::min(product.bounds(clash.a).radius(), product.bounds(clash.b).radius());
    const osg::BoundingSphered sphere(place.center(), std::max({2 * place.radius(), smaller / 2, clash.distance}));
    _window.look(sphere, _view.clearestSide(sphere, _window.toEye()));
    _scrolls = true;
}

void ClashPanel::drawCurrent(const ClashResult& result, std::size_t index) {
    constexpr ImU32 kCurve = IM_COL32(255, 20, 50, 255);
    const Clash& clash = result.clashes[index];
    _view.tint(clash.a, PartsView::Tint::Other);
    _view.tint(clash.b, PartsView::Tint::Chosen);
    for (const auto& [from, to] : _curve) _window.line(from, to, kCurve);
    _window.line(clash.pointA, clash.pointB, kCurve);
    _window.mark(clash.pointA, IM_COL32_WHITE);
    _window.banner([&] {
        const std::string text = textOf(result, index);
        paragraph(text.substr(0, text.find('\n')));
        paragraph(_view.product().breakdown()[clash.a].path, {0.98F, 0.7F, 0.3F, 1});
        paragraph(_view.product().breakdown()[clash.b].path, {0.4F, 0.85F, 0.95F, 1});
        if (result.reviews.empty()) return;
        const ClashReview& review = result.reviews[index];
        for (const std::string& note : {review.rule, review.allowed.value_or(""), review.review, review.comment}) {
            if (!note.empty()) paragraph(note);
        }
    });
}

void ClashPanel::drawPanel() {
    if (_find) {
        _window.later("Finding the clashes", [this, find = std::exchange(_find, {})] {
            list(_result.emplace(find()));
            std::string letters;
            for (const ClashReview& review : _result->reviews)
                letters += review.rule + review.allowed.value_or("") + review.review + review.comment;
            _window.gui().addLetters(letters);
        });
    }
    if (!_result) return;
    const ClashResult& result = *_result;
    const std::size_t count = _rows.size();
    if ((ImGui::Button("Previous") || isTyped('p')) && count > 0) goTo(result, (_row.value_or(0) + count - 1) % count);
    ImGui::SameLine();
    if ((ImGui::Button("Next") || isTyped('n')) && count > 0) goTo(result, (_row.value_or(count - 1) + 1) % count);
    ImGui::SameLine();
    paragraph(_row ? std::to_string(*_row + 1) + " of " + std::to_string(count)
                   : std::to_string(count) + " of " + std::to_string(result.clashes.size()) + " listed");
    if (ImGui::Checkbox("Contacts", &_listsContacts)) list(result);
    if (!result.options.baseline.empty()) {
        ImGui::SameLine();
        if (ImGui::Checkbox("Known ones", &_listsKnown)) list(result);
    }
    if (field("Filter", _search)) list(result);
    if (!result.undecided.empty())
        paragraph("For " + report::counted(result.undecided.size(), "pair") +
                      ", it cannot be told whether one part is inside the other. The clash command lists them.",
                  kCautionText);

    ImGui::BeginChild("clashes");
    for (std::size_t row = 0; row < _rows.size(); ++row) {
        if (choice(row, _rows[row].second, _row == row)) goTo(result, row);
        if (_row == row && std::exchange(_scrolls, false) && !ImGui::IsItemVisible()) ImGui::SetScrollHereY();
    }
    ImGui::EndChild();
    if (_row) drawCurrent(result, _rows[*_row].first);
}

} // namespace osgcollide::window
