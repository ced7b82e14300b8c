program lapack_driver
  use driver
  implicit none
  real(8), allocatable :: a(:, :), b(:, :), c(:, :), x(:), y(:)
  integer :: round, i, info

  call read_arguments()
  select case (job)
  case ('multiply')
    allocate (a(100, 100), b(100, 100), c(100, 100))
    call random_number(a)
    call random_number(b)
    do round = 1, rounds*4
      call dgemm('N', 'N', 100, 100, 100, 1d0, a, 100, b, 100, 0d0, c, 100)
    end do
  case ('transposed') ! dot products, or the same sums a column at a time
    allocate (a(200, 200), x(200), y(200), source=0.5d0)
    do round = 1, rounds*100
      call dgemv(merge('T', 'N', setting /= 0), 200, 200, 1d0, a, 200, x, 1, 0d0, y, 1)
    end do
  case ('rows') ! along the rows of a matrix, or down its columns
    allocate (a(1300, 1300), source=1d0)
    do round = 1, rounds
      do i = 1, 1300
        if (setting /= 0) call dscal(1300, -1d0, a(i, 1), 1300)
        if (setting == 0) call dscal(1300, -1d0, a(1, i), 1)
      end do
    end do
  case ('pitch') ! the setting is the leading dimension
    allocate (a(setting, 128), source=1d0)
    do round = 1, rounds*50
      do i = 1, 127
        call drot(128, a(i, 1), setting, a(i + 1, 1), setting, 0.6d0, 0.8d0)
      end do
    end do
  case ('sort') ! random numbers, or ones that are in order already
    allocate (x(20000), y(20000))
    call random_number(x)
    if (setting == 0) call dlasrt('I', size(x), x, info)
    do round = 1, rounds*2
      y = x
      call dlasrt('I', size(y), y, info)
    end do
  case ('passes') ! over long vectors, in blocks whose length is the setting
    allocate (x(2**22), y(2**22), source=1d0)
    do i = 1, size(x), setting
      do round = 1, rounds
        call daxpy(setting, 0.5d0, x(i), 1, y(i), 1)
      end do
    end do
  case ('threads') ! short parallel steps
    allocate (a(500, 64), b(500, 64), source=1d0)
    do round = 1, rounds*100
      !$omp parallel do
      do i = 1, 64
        call daxpy(500, 0.5d0, a(1, i), 1, b(1, i), 1)
      end do
    end do
  case default
    error stop 'unknown job'
  end select
end program
