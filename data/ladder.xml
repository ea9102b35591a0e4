<product version="1" model="ladder.osgt" label="Step ladder" material="aluminium" mass="7" motion="free"/>
