// The reports, in Chromium.

#include "tests/training/Rigs.h"

#include <unistd.h>

namespace test::training {
namespace {

/// Runs a script after the page's own, and returns the JSON that it leaves in `found`.
nlohmann::json inBrowser(const std::string& page, const std::string& script) {
    const Scratch scratch;
    const std::string file = scratch.write(
        "page.html", page + "<script type='module'>const found = {};\n" + script +
                         "document.title = '@@' + JSON.stringify(found).replace(/[<>&]/g, '_') + '@@';</script>");
    std::vector<std::string> words{"chromium",
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--user-data-dir=" + scratch.path("profile"),
                                   "--dump-dom",
                                   "file://" + file};
    if (geteuid() == 0) words.emplace_back("--no-sandbox");
    const Finished finished = Process(words).wait();
    const std::size_t start = finished.output.find("<title>@@");
    REQUIRE_MESSAGE(start != std::string::npos, finished.errors);
    return nlohmann::json::parse(finished.output.substr(start + 9, finished.output.find("@@</title>") - start - 9));
}

} // namespace

TEST_SUITE("viewer") {
    TEST_CASE("the clash page groups, sorts and filters, keeps names as text, and saves a baseline") {
        const Scratch scratch;
        const std::string evil = "<img src=x>'\"</script>";
        const osg::ref_ptr<osg::Group> root =
            group({box({-2, -2, -1}, {2, 2, 0}).geometry("floor"), box({1, 1, -0.3F}, {1.5F, 1.5F, 1}).geometry("post"),
                   group({box({-1, -1, 0}, {0, 0, 1}).geometry("齿轮"),
                          box({-0.8F, -0.8F, 0.9F}, {-0.2F, -0.2F, 2}).geometry(evil)},
                         "unit")});
        const osg::ref_ptr<Product> product = Product::create(*root);
        const ProductSource source{"m.osgt", [&](const LoadOptions& /*options*/) { return product; }};
        const nlohmann::json found = inBrowser(toHtml(findClashes(source)), R"(
            const byId = id => document.getElementById(id), all = query => [...document.querySelectorAll(query)];
            const shown = () => all('#clashes tbody tr:not([hidden])').map(row => row.cells[0].textContent).join();
            const set = (id, key, value) => { byId(id)[key] = value; byId(id).dispatchEvent(new Event('input', {bubbles: true})); };
            found.grouped = shown();
            found.curves = all('#clashes .curve').length + ' ' + all('figure .curve').length;
            found.foreign = all('img, [src], link').length;
            set('grouped', 'checked', false);
            all('#clashes thead th').find(heading => heading.textContent == 'depth').click();
            found.sorted = shown();
            set('severity', 'value', 'interference');
            set('search', 'value', '齿轮');
            found.filtered = shown();
            all('#clashes tbody tr:not([hidden]) [name=comment]')[0].value = 'seen';
            window.Blob = class { constructor(texts) { found.saved = JSON.parse(texts[0]); } };
            URL.createObjectURL = () => '#';
            HTMLAnchorElement.prototype.click = () => {};
            byId('save').click();
        )");
        CHECK(found["grouped"] == "The whole product,1,3,unit,2");
        CHECK(found["curves"] == "3 3");
        CHECK(found["foreign"] == 0);
        CHECK(found["sorted"] == "3,2,1");
        CHECK(found["filtered"] == "2");
        CHECK(found["saved"]["clashes"][2]["comment"] == "seen");
        const ClashResult again = findClashes(source, {.baseline = scratch.write("b.json", found["saved"].dump())});
        CHECK(!again.reviews.at(0).isNew);
    }
}

} // namespace test::training
