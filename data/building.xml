<product version="1" model="hangar.osgt" motion="fixed"/>
