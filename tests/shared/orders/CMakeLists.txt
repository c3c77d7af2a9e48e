myriad_suite(orders myr_orders)
