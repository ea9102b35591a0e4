<product version="1" model="pump_bay.osgt">
  <assembly path="bay" motion="fixed"/>
  <part name="hatch" label="Access hatch" motion="hinge" axis="0 -1 0" pivot="-0.126 0 0.163" min="0" max="120"/>
  <assembly path="pump" label="Fuel pump" mass="1.4"/>
</product>
